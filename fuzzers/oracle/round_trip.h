#pragma once

#include <functional>

#include "oracle/known_faults.h"
#include "protocol/outcome.h"
#include "runtime/scratch_file.h"

namespace scifuzz::values {

// Runs a recipe on a scratch file with the known faults avoided, so that they hide nothing. Unless
// they are muted, it then runs it as it is. Reports a WriteFault that is wanted.
Outcome round_trip(const std::string& target, const Versions& versions, Bytes recipe,
                   const std::function<Outcome(const ScratchFile&)>& write_and_examine);

}  // namespace scifuzz::values
