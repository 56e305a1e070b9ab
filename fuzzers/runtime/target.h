#pragma once

#include <functional>
#include <string_view>

#include "base/bytes.h"
#include "protocol/outcome.h"
#include "protocol/request.h"

namespace scifuzz {

// Defined once in each program, by SCIFUZZ_TARGET.
Outcome target(Bytes input);

struct Witness;

// Defined by SCIFUZZ_WITNESS, and null in a target without one.
__attribute__((weak)) Outcome question_witness(const Witness& witness);

// Defined by SCIFUZZ_SWEEP, and null in a target whose seeds are swept by their format's map.
__attribute__((weak)) std::vector<Buffer> sweep_of(Bytes seed);

// Runs a target shut off from other files, and publishes its result.
Outcome run_guarded(const std::function<Outcome()>& work);

// Whether a target should take the steps that cost several times its walk. It always should, unless
// they have been thinned out; then an input's bytes decide, so that it behaves the same each time.
bool affords_costly_steps(Bytes input);
// Likewise for one of up to 8 steps that cost more still, of which an input then takes at most
// one.
bool affords_rare_step(Bytes input, unsigned step);
// For one more, which half as many inputs take.
bool affords_rarest_step(Bytes input);
void thin_out_costly_steps();
// As Status numbers them.
void take_only_step(unsigned step);

// See protocol/request.h.
inline unsigned edition = latest_edition;

// Such as OSS-Fuzz. A hang ends the run there, so a target avoids those that it can foresee.
inline bool runs_on_a_service = false;

// A call of the system has been made to fail in this process. No library promises that it then
// leaks nothing, or can start again once it has shut down.
inline bool has_had_a_fault = false;

Outcome rejected_because(std::string_view reason);

// What every entry point calls.
inline Outcome run_target(Bytes input) {
  return run_guarded([&] { return target(input); });
}

}  // namespace scifuzz

#define SCIFUZZ_TARGET(parameter) scifuzz::Outcome scifuzz::target(parameter)

// Defines the inputs that a campaign derives from a seed, and runs each of once.
#define SCIFUZZ_SWEEP(parameter) std::vector<scifuzz::Buffer> scifuzz::sweep_of(parameter)

// Defines how a round-trip target repeats the read of a witness.
#define SCIFUZZ_WITNESS(parameter) scifuzz::Outcome scifuzz::question_witness(parameter)
