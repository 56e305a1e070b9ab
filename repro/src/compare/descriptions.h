// Compares files as docs/conformance.md describes them.
#pragma once

#include <string>
#include <string_view>

namespace scifuzz::repro {

struct Judgement {
  enum class State { right, wrong, unsupported };

  State state = State::right;
  std::string kind = {};    // of a difference, in words that fit any file
  std::string place = {};   // such as "/data[1,2]" or "/data@units"
  std::string detail = {};  // such as "is 0, and should be -9.5"
  std::string reader = {};  // as the answer names it
  bool has_values = false;  // the answer gives those of some array

  [[nodiscard]] std::string text() const { return place.empty() ? detail : place + ' ' + detail; }
};

bool is_description(std::string_view text);

// The first difference counts, and else the first part that is unsupported. Throws for an
// `expected` that is not in the form.
Judgement judge_description(std::string_view expected, std::string_view answer);

// How often a reader's output says that of a part. Zero for what is no description.
std::uint64_t count_unsupported(std::string_view output);

}  // namespace scifuzz::repro
