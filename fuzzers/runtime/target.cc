#include "runtime/target.h"

#include "base/descriptor.h"
#include "protocol/status.h"
#include "runtime/allocation_limit.h"
#include "runtime/file_guard.h"

namespace scifuzz {
namespace {

std::size_t inputs_per_costly_one = 1;

}  // namespace

bool affords_costly_steps(Bytes input) {
  return std::hash<std::string_view>{}(as_text(input)) % inputs_per_costly_one == 0;
}

void thin_out_costly_steps() { inputs_per_costly_one = 4; }

Outcome rejected_because(std::string_view reason) {
  note_error(reason);
  return Outcome::rejected;
}

Outcome run_guarded(const std::function<Outcome()>& work) try {
  Status& shared = status();
  ++shared.executions;
  shared.lacked_memory = false;
  clear_notes();
  const FileGuard guard;
  const LimitedAllocations limited;
  shared.running = true;
  const Outcome outcome = work();
  shared.running = false;
  if (outcome.opened) {
    ++shared.opened;
  } else {
    note_failure();
  }
  shared.outcome = outcome;
  return outcome;
} catch (const SystemFault& fault) {
  stop_for_the_machine(fault);
}

}  // namespace scifuzz
