#pragma once

#include <optional>
#include <span>

#include "explain/explain.h"
#include "findings/diagnosis.h"
#include "replay/fault.h"

namespace scifuzz::repro {

// The part that is about the file alone.
Diagnosis diagnose_cause(const Fault& fault, const CauseSearch& search);

// All but the sightings. `is_valid` says that the input is known to be a valid file.
Diagnosis diagnose(const Fault& fault, const CauseSearch& search, const Build& build);

// Replays the fault on other libraries, with each of the inputs that show it until one does there.
Sighting look_for(const Fault& fault, std::span<const Buffer> inputs, const std::string& owner,
                  Executor& other);

}  // namespace scifuzz::repro
