#include "runtime/target.h"

#include "base/descriptor.h"
#include "protocol/status.h"
#include "runtime/allocation_limit.h"
#include "runtime/file_guard.h"

namespace scifuzz {
namespace {

bool is_thinned_out = false;

}  // namespace

bool affords_costly_steps(Bytes input) { return !is_thinned_out || hash_of(input) % 4 == 0; }

bool affords_rare_step(Bytes input, unsigned step) {
  return !is_thinned_out || hash_of(input) / 4 % 8 == step;
}

void thin_out_costly_steps() { is_thinned_out = true; }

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
