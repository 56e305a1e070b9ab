#pragma once

#include <optional>
#include <string>

#include "report/evidence.h"

namespace scifuzz::repro {

// Compiles C programs against a build's library, and runs them on a finding's input.
class ProgramTrial {
 public:
  ProgramTrial(const Build& build, const Library& library, const Finding& finding, Bytes input);

  bool shows_fault(const std::string& source);

  // With what a maintainer needs to compile and run it.
  [[nodiscard]] StandaloneProgram describe(const std::string& source) const;

 private:
  std::optional<fs::path> compile(const std::string& source);

  const Build& build_;
  const Library& library_;
  const Finding& finding_;
  ScratchFolder folder_;
  Worker compiler_ = Worker::launcher();
  Worker runner_;
  unsigned compiled_ = 0;
};

}  // namespace scifuzz::repro
