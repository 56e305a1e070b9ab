#pragma once

#include "builds/build.h"
#include "findings/diagnosis.h"

namespace scifuzz::repro {

// Those around the first of the library's frames that a person would edit: not a helper's, a
// `switch` that only passes the call on, or generated code, unless its template has that line.
SourceLines source_at(const Stack& stack, const Build& build);

}  // namespace scifuzz::repro
