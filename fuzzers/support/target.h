#pragma once

#include <functional>

#include "support/bytes.h"
#include "support/outcome.h"

namespace scifuzz {

// Defined once in each program, by SCIFUZZ_TARGET.
Outcome target(Bytes input);

// Runs it shut off from other files, and publishes its result.
Outcome run_guarded(const std::function<Outcome()>& work);

// What every entry point calls.
inline Outcome run_target(Bytes input) {
  return run_guarded([&] { return target(input); });
}

}  // namespace scifuzz

#define SCIFUZZ_TARGET(parameter) scifuzz::Outcome scifuzz::target(parameter)
