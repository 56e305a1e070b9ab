#pragma once

#include <string>

#include "graphblas/matrix.h"

namespace scifuzz::lagraph {

// Reports a wrong value, whose signature starts with `subject`, unless the two have the same type,
// shape and entries. Any NaN equals any other. Matrices of more than 10,000 entries pass.
void require_equal(GrB_Matrix expected, GrB_Matrix found, const std::string& subject);

}  // namespace scifuzz::lagraph
