#pragma once

#include <span>

#include "findings/finding_store.h"
#include "replay/replayer.h"

namespace scifuzz::repro {

// Minimizes a stored finding for up to `time`, from where it was left, and completes its report.
// Returns false, and changes nothing, when this build does not show the finding.
bool refine_finding(const Build& build, FindingStore& store, Finding finding,
                    std::span<Replayer> replayers, Seconds time);

}  // namespace scifuzz::repro
