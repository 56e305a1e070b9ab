#pragma once

#include <complex>
#include <map>

#include "graphblas/matrix.h"

namespace scifuzz::graphblas {

using Position = std::pair<GrB_Index, GrB_Index>;

struct Recipe {
  std::size_t type = 0;
  Layout layout = Layout::sparse;
  bool by_column = false;
  GrB_Index rows = 0;
  GrB_Index columns = 0;
  double hyper_switch = 0.0625;
  double bitmap_switch = 0.25;

  // Converted to the type. The library makes the matrix iso when all are equal.
  std::map<Position, std::int64_t> entries = {};
};

// Any bytes give a recipe that can be built.
Recipe recipe_from(Bytes bytes);

// What an entry is in a complex matrix.
inline std::complex<double> complex_from(std::int64_t value) {
  return {static_cast<double>(value), static_cast<double>(value % 1000) / 8};
}

Matrix build(const Recipe& recipe);

// Each value both ways, so that neither a large integer nor an imaginary part is lost.
using Entries = std::map<Position, std::pair<std::int64_t, std::complex<double>>>;
Entries entries_of(GrB_Matrix matrix);

}  // namespace scifuzz::graphblas
