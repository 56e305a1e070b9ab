#pragma once

#include "process/capped.h"
#include "verdict/symbolizer.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Judges what a target did with one input. Where it showed several faults, the gravest counts.
Result classify(const Run& run, Symbolizer& symbolizer);

}  // namespace scifuzz::repro
