#pragma once

#include <cstdint>

namespace scifuzz {

// What became of one object in a file. `skipped` is the harness's choice: a budget, a filter that
// is not built in, or data in another file.
enum class Visit { read, failed, skipped };

inline Visit read_if(bool succeeded) { return succeeded ? Visit::read : Visit::failed; }

struct Outcome {
  bool opened = true;
  std::uint64_t read = 0;
  std::uint64_t failed = 0;
  std::uint64_t skipped = 0;

  static const Outcome rejected;

  void count(Visit visit) {
    ++(visit == Visit::read ? read : visit == Visit::failed ? failed : skipped);
  }
};

inline constexpr Outcome Outcome::rejected{.opened = false};

}  // namespace scifuzz
