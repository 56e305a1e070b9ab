#pragma once

#include <optional>
#include <string>

#include "findings/case.h"

namespace scifuzz::repro {

// The disclosure rule: a memory error stays out of git until upstream has fixed or published it.
// Returns why the case must stay out, if it must.
std::optional<std::string> reason_to_withhold(const Case& regression);

// The file would disclose a crash of the newest set's other targets just as well.
std::optional<std::string> crash_in_related_target(const Build& build, const Case& regression,
                                                   Bytes input);

}  // namespace scifuzz::repro
