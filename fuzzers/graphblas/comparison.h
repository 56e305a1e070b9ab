#pragma once

#include <string>
#include <vector>

#include "graphblas/matrix.h"

namespace scifuzz::graphblas {

// What must survive a round trip, a line for each thing. `with_settings` adds the layout, the
// sparsity control and the bitmap switch, which LAGraph's dialect does not keep.
std::vector<std::string> facts_of(GrB_Matrix matrix, bool with_settings);

// Such as "wrote type 10, read type 8", or nothing.
std::string first_difference(const std::vector<std::string>& written,
                             const std::vector<std::string>& read);

}  // namespace scifuzz::graphblas
