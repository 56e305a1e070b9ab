// A library's known_faults.txt. docs/values.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scifuzz {

struct KnownFault {
  std::string name;
  std::vector<std::string> signatures = {};
  std::vector<std::string> cases = {};
  std::string promise = {};  // that the library breaks
  std::string since = {};    // the first version that has it; empty for all earlier ones
  std::string mended =
      {};  // the first that is known not to; empty where the newest has it
           // The library that those versions are of, where it is one that this builds on.
  std::string versions_of = {};
  bool is_withdrawn = false;  // it was listed once, and is no fault

  // A version starts with its numbers, as "4.9.3 of May 2025" does. An unknown one has no fault.
  [[nodiscard]] bool affects(std::string_view version) const;
  [[nodiscard]] bool has_signature(std::string_view signature) const;
};

// Throws, naming the line, for one that it does not understand.
std::vector<KnownFault> parse_known_faults(std::string_view text);

}  // namespace scifuzz
