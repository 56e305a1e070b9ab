#pragma once

#include <optional>
#include <string>

#include "findings/case.h"

namespace scifuzz::repro {

// The disclosure rule: a memory error stays out of git until upstream has fixed or published it.
// Returns why the case must stay out, if it must.
std::optional<std::string> reason_to_withhold(const Case& regression);

}  // namespace scifuzz::repro
