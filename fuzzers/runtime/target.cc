#include "runtime/target.h"

#include "base/descriptor.h"
#include "protocol/status.h"
#include "runtime/allocation_limit.h"
#include "runtime/file_guard.h"

#include <optional>

namespace scifuzz {
namespace {

bool is_thinned_out = false;
std::optional<unsigned> only_step;

bool takes(unsigned step, bool is_chosen) {
  if (only_step ? step != *only_step : is_thinned_out && !is_chosen) return false;
  status().step = step;
  return true;
}

}  // namespace

bool affords_costly_steps(Bytes input) { return takes(1, hash_of(input) % 4 == 0); }

bool affords_rare_step(Bytes input, unsigned step) {
  return takes(2 + step, hash_of(input) / 4 % 8 == step);
}

bool affords_rarest_step(Bytes input) { return takes(10, hash_of(input) / 32 % 16 == 0); }

void take_only_step(unsigned step) { only_step = step; }

void thin_out_costly_steps() { is_thinned_out = true; }

Outcome rejected_because(std::string_view reason) {
  note_error(reason);
  return Outcome::rejected;
}

Outcome run_guarded(const std::function<Outcome()>& work) try {
  Status& shared = status();
  ++shared.executions;
  shared.lacked_memory = false;
  shared.step = 0;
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
