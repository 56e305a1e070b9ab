#pragma once

#include <string>

#include "graphblas/matrix.h"

namespace scifuzz::graphblas {

// The first thing in which two matrices differ, or nothing. `with_settings` adds the layout, the
// sparsity control and the bitmap switch, which LAGraph's dialect does not keep.
std::string first_difference(GrB_Matrix expected, GrB_Matrix actual, bool with_settings);

}  // namespace scifuzz::graphblas
