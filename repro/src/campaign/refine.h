#pragma once

#include <span>

#include "exec/executor.h"
#include "findings/finding_store.h"

namespace scifuzz::repro {

enum class Refined { finished, out_of_time, not_shown };

// Minimizes a stored finding for up to `time`, from where it was left, and completes its report.
// It changes nothing when this build does not show the finding.
Refined refine_finding(FindingStore& store, Finding finding, std::span<Executor> executors,
                       Seconds time);

}  // namespace scifuzz::repro
