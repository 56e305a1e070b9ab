#pragma once

#include "exec/executor.h"
#include "protocol/io_fault.h"
#include "replay/outputs.h"

namespace scifuzz::repro {

// "write 3 of 7 fails with ENOSPC, as do later ones"
std::string describe(const IoFault& fault, std::uint64_t calls);

// Runs the user's command on one file, with faults in its I/O. Each run has the same paths, since a
// command may write them into its output. Use one in each thread.
class IoRunner {
 public:
  struct Ending {
    Result result;
    IoTrial trial;
    std::string detail = {};  // how a wrong value differs, or why it was skipped
  };

  // Runs it without a fault, and throws unless it succeeds.
  IoRunner(Executor& executor, fs::path file, const Limits& limits);
  // Throws unless a second such run has the same result.
  void require_agreement();

  [[nodiscard]] const IoTrial& without_a_fault() const { return clean_.trial; }
  Ending run(const IoFault& fault);
  // With what the first run has written, and the last.
  [[nodiscard]] fs::path expected_folder() const { return folder_ / "expected"; }
  [[nodiscard]] fs::path output_folder() const { return folder_ / "out"; }

 private:
  Ending run_without_a_fault();
  Ending run_once(const IoFault& fault);
  // Seen where the last run has another result than the first.
  Answer difference_in(const Ending& last);

  Executor& executor_;
  fs::path file_;
  Limits limits_;
  ScratchFolder folder_;
  Ending clean_;
  ExpectedOutputs expected_;
};

}  // namespace scifuzz::repro
