#include "campaign/stopped_input.h"

#include <csignal>

#include "findings/layout.h"
#include "protocol/allocation_sizes.h"
#include "verdict/classify.h"

namespace scifuzz::repro {

std::optional<StoppedInput> read_stopped_input(const Candidate& candidate, Symbolizer& symbolizer) {
  StoppedInput stopped{candidate, {}, {}};
  Run run;
  run.wait_status = SIGKILL;
  try {
    stopped.input = read_file(candidate.input);
    stopped.has_log = fs::exists(candidate.log());
    if (stopped.has_log) run.errors = read_text(candidate.log());
    stopped.seen = classify(run, symbolizer);
  } catch (const std::runtime_error& error) {
    if (!fs::exists(candidate.input)) {
      // Another fuzzer found the same bytes, or another campaign judged them.
      fs::remove(candidate.log());
    } else if (candidate.is_left_over) {
      leave_out(candidate.input, error.what());
    } else {
      throw;
    }
    return {};
  }
  stopped.seen.allocation_limit = fuzzing_allocation_limit;
  return stopped;
}

}  // namespace scifuzz::repro
