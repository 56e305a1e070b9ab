#pragma once

#include "graphblas/matrix.h"
#include "protocol/outcome.h"

namespace scifuzz::graphblas {

// Uses a matrix that the library has called valid: extracts, transposes, reduces, multiplies,
// serializes and changes its format. Each operation counts as an object, and is skipped where the
// matrix is too large for it, since a tiny iso matrix can have 2^60 entries.
Outcome exercise(GrB_Matrix matrix);

}  // namespace scifuzz::graphblas
