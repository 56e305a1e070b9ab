#pragma once

#include <string>
#include "findings/finding.h"

namespace scifuzz::repro {

// Its name in its library's known_faults.txt. Empty unless that lists it for the version that
// showed it.
std::string known_fault_of(const Finding& finding);

inline bool is_known_fault(const Finding& finding) { return !known_fault_of(finding).empty(); }

}  // namespace scifuzz::repro
