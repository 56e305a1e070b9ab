#pragma once

#include "graphblas/recipe.h"
#include "oracle/description.h"

namespace scifuzz::graphblas {

// What the library makes of a matrix, in the form that `repro conform` wants.
values::Description description_of(GrB_Matrix matrix);

// What build() must give, worked out without the library.
values::Description description_of(const Recipe& recipe);

}  // namespace scifuzz::graphblas
