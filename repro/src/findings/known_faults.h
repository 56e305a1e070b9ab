#pragma once

#include "findings/finding.h"

namespace scifuzz::repro {

// Whether the finding is listed in its library's known_faults.txt, for the version that showed it.
bool is_known_fault(const Finding& finding);

}  // namespace scifuzz::repro
