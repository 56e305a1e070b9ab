#pragma once

#include "graphblas/matrix.h"

namespace scifuzz::graphblas {

// Reads either dialect, from any library version. The arrays' content is left to the library's
// secure import. Throws Refusal, naming the field.
Matrix binread(Bytes bytes);

// What python-suitesparse-graphblas has on conda-forge. `repro conform`'s files carry it.
inline constexpr std::uint64_t python_library_version = 9'004'005;

// The Python reader takes only files stamped with its own library's version, which is
// major * 1000000 + minor * 1000 + sub. Throws Refusal.
Buffer binwrite(GrB_Matrix matrix, Dialect dialect,
                std::uint64_t library_version = GxB_IMPLEMENTATION);

}  // namespace scifuzz::graphblas
