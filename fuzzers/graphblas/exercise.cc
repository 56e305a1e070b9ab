#include "graphblas/exercise.h"

#include <algorithm>
#include <vector>

#include "protocol/status.h"

namespace scifuzz::graphblas {
namespace {

constexpr std::uint64_t max_values = 10'000;
constexpr std::uint64_t max_multiplied_values = 400;
constexpr std::uint64_t max_dense_cells = 10'000;

// A file's settings can make the library keep a pointer for each of a billion empty rows.
constexpr std::size_t max_bytes = 16 * mebibyte;

void extract_tuples(GrB_Matrix matrix, const GrbFile& shape) {
  GrB_Index count = shape.values;
  // Never empty, since the library refuses a null array.
  std::vector<GrB_Index> rows(std::max<GrB_Index>(count, 1));
  std::vector<GrB_Index> columns(rows.size());
  std::vector<double> values(rows.size());
  check(GrB_Matrix_extractTuples_FP64(rows.data(), columns.data(), values.data(), &count, matrix),
        "extract");
  const auto note = [](const auto& numbers) {
    note_values({reinterpret_cast<const std::uint8_t*>(numbers.data()),
                 numbers.size() * sizeof numbers[0]});
  };
  note(std::array<std::uint64_t, 3>{shape.type, shape.rows, shape.columns});
  note(rows);
  note(columns);
  note(values);
  if (count != 0)
    GrB_Matrix_extractElement_FP64(values.data(), matrix, rows.back(), columns.back());
}

void extract_corners(GrB_Matrix matrix, const GrbFile& shape) {
  if (shape.rows == 0 || shape.columns == 0) return;
  const std::array<GrB_Index, 2> rows{shape.rows - 1, 0};
  const std::array<GrB_Index, 2> columns{0, shape.columns - 1};
  const Matrix corners = new_matrix(type_for(shape.type), 2, 2);
  check(GrB_Matrix_extract(*corners, nullptr, nullptr, matrix, rows.data(), 2, columns.data(), 2,
                           nullptr),
        "extract");
}

void transpose(GrB_Matrix matrix, const GrbFile& shape) {
  const Matrix transposed = new_matrix(type_for(shape.type), shape.columns, shape.rows);
  check(GrB_transpose(*transposed, nullptr, nullptr, matrix, nullptr), "transpose");
}

void reduce(GrB_Matrix matrix, const GrbFile& /*shape*/) {
  double sum = 0;
  check(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, matrix, nullptr), "reduce");
}

void multiply(GrB_Matrix matrix, const GrbFile& shape) {
  const Matrix product = new_matrix(GrB_FP64, shape.rows, shape.rows);
  check(GrB_mxm(*product, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, matrix, matrix,
                GrB_DESC_T1),
        "multiply");
}

// The compressors would take most of the time, and grb_roundtrip has them.
void serialize_plainly(GrB_Matrix matrix, const GrbFile& /*shape*/) {
  serialize(matrix, GxB_COMPRESSION_NONE);
}

void change_format(GrB_Matrix matrix, const GrbFile& shape) {
  for (const int control : {GxB_SPARSE, GxB_BITMAP, GxB_HYPERSPARSE}) {
    set_format(matrix, control == GxB_SPARSE ? shape.by_column : !shape.by_column, control);
  }
}

}  // namespace

Outcome exercise(GrB_Matrix matrix) {
  const GrbFile shape = describe(matrix);
  std::size_t bytes = 0;
  const bool few_bytes =
      GxB_Matrix_memoryUsage(&bytes, matrix) == GrB_SUCCESS && bytes <= max_bytes;
  const bool few_values = few_bytes && shape.values <= max_values;
  const bool few_cells = saturating_multiply(shape.rows + 1, shape.columns + 1) <= max_dense_cells;
  Outcome outcome;
  const auto attempt = [&](std::string_view name, bool affordable,
                           void (*operation)(GrB_Matrix, const GrbFile&)) {
    note_object(name);
    try {
      if (affordable) operation(matrix, shape);
      outcome.count(affordable ? Visit::read
                               : skipped_because("operations that the matrix is too large for"));
    } catch (const Refusal& refusal) {
      note_error(refusal.what());
      outcome.count(note_failure());
    }
  };
  attempt("tuples", few_values, extract_tuples);
  attempt("submatrix", few_values, extract_corners);
  attempt("transpose", few_values, transpose);
  attempt("reduction", few_values, reduce);
  attempt("product", shape.values <= max_multiplied_values && few_cells, multiply);
  attempt("serialization", few_bytes, serialize_plainly);
  attempt("change of format", few_cells, change_format);
  return outcome;
}

}  // namespace scifuzz::graphblas
