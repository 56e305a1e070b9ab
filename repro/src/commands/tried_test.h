#pragma once

#include "commands/subjects.h"
#include "report/program_trial.h"

namespace scifuzz::repro {

// A test for a library's own suite, and the file that it reads.
struct TriedTest {
  // Throws where none is found that is seen to fail on the executors' build.
  TriedTest(const Subject& subject, const Fault& fault, std::span<Executor> executors,
            const std::string& name);

  [[nodiscard]] ProgramTrial::TestEnding run_on(const Build& build) const;

  Finding finding;
  Buffer file;
  UpstreamTest test;
};

// `wish`, or else a name from the fault, as part of a C identifier or of a target of make.
std::string test_name(const std::string& wish, const Subject& subject, const Result& fault);

}  // namespace scifuzz::repro
