#pragma once

#include "builds/build.h"
#include "gates/answer.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Whether a replay that showed nothing would prove this kind of fault absent. The answer is absent
// where it would, and else says what the build lacks.
Answer blind_spot(const Build& build, Verdict fault);

// Has this replay shown any fault? A file that was skipped has not been looked at.
Answer any_fault(const Result& replay);

// Has it shown that one? Another fault may have ended it first.
Answer same_fault(const Result& fault, const Result& replay, const Build& build);

}  // namespace scifuzz::repro
