#pragma once

#include <string>

#include "protocol/call_record.h"
#include "report/compiler.h"
#include "report/evidence.h"
#include "report/upstream_test.h"

namespace scifuzz::repro {

// Compiles C programs against a build's library, and runs them on a finding's input.
class ProgramTrial {
 public:
  ProgramTrial(const Build& build, const Library& library, const Finding& finding, Bytes input);

  // The calls that a target makes on the input, until it ends or fails.
  std::vector<Statement> record(const std::string& target);

  // `switches` is the program's second argument, if it takes one.
  bool shows_fault(const std::string& source, const std::string& switches = {});
  bool shows_fault_on(const std::string& source, Bytes file, const std::string& switches = {});

  enum class TestEnding { shows_fault, passes, fails_otherwise };
  TestEnding run(const UpstreamTest& test);

  // With what a maintainer needs to compile and run it.
  [[nodiscard]] StandaloneProgram describe(const std::string& source) const;

 private:
  bool compile(const std::string& source, const Arguments& flags = {});
  TestEnding run_program(const Arguments& command);
  TestEnding run_in_valgrind(Arguments command);

  const Build& build_;
  const Library& library_;
  const Finding& finding_;
  Bytes input_;
  ScratchFolder folder_;
  Worker compiler_ = Worker::launcher();
  Worker runner_;
  std::shared_ptr<const Compiled> compiled_;  // last
};

}  // namespace scifuzz::repro
