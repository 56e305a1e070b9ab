#pragma once

#include "process/capped.h"
#include "verdict/symbolizer.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Judges what a child did with one input. Where it showed several faults, the gravest counts. A
// target must reach the end of its input; any other program may reject it by a non-zero exit.
Result classify(const Run& run, Symbolizer& symbolizer);

// Such as "SEGV".
std::string signal_name(int signal);

}  // namespace scifuzz::repro
