#pragma once

#include <map>

#include "builds/build.h"
#include "exec/execution.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Above this an allocation fails while a harness is fuzzed. We do not know what it needs, so it is
// far more than our own targets get.
inline constexpr std::uint64_t harness_allocation_limit = 256 * mebibyte;

Environment harness_environment(std::uint64_t allocation_limit, bool checks_leaks);

// Replays inputs on the user's own libFuzzer program, which starts anew for each. It cannot say
// that it has refused a file. Use one in each thread.
class Harness {
 public:
  explicit Harness(const Build& build) : build_(build) {
    fs::create_symlink(build.harness(), folder_ / "harness");
  }

  Result run(const Execution& execution);

 private:
  Result run_under(std::uint64_t allocation_limit, const Execution& execution);
  const Build& build_;
  ScratchFolder folder_;
  std::map<std::pair<std::uint64_t, bool>, Worker> launchers_;
};

}  // namespace scifuzz::repro
