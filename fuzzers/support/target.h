#pragma once

#include "support/bytes.h"
#include "support/outcome.h"

namespace scifuzz {

// Defined once in each program, by SCIFUZZ_TARGET.
Outcome target(Bytes input);

// What every entry point calls: the target, shut off from other files, with its result published.
Outcome run_target(Bytes input);

}  // namespace scifuzz

#define SCIFUZZ_TARGET(parameter) scifuzz::Outcome scifuzz::target(parameter)
