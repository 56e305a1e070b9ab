#include "graphblas/recipe.h"

#include <fuzzer/FuzzedDataProvider.h>

#include <vector>

namespace scifuzz::graphblas {
namespace {

constexpr GrB_Index max_dense_extent = 12;
constexpr std::size_t max_entries = 200;

// The same layout, under whichever name the version gives it.
GxB_FC64_t* as_library_complex(std::vector<std::complex<double>>& values) {
  return reinterpret_cast<GxB_FC64_t*>(values.data());
}

}  // namespace

Recipe recipe_from(Bytes bytes) {
  FuzzedDataProvider choices{bytes.data(), bytes.size()};
  Recipe recipe;
  recipe.type = choices.ConsumeIntegralInRange<std::size_t>(0, value_types.size() - 1);
  recipe.layout = static_cast<Layout>(1 << choices.ConsumeIntegralInRange(0, 3));
  recipe.by_column = choices.ConsumeBool();
  const bool iso = choices.ConsumeBool();
  const bool vast = choices.ConsumeBool() && recipe.layout == Layout::hypersparse;
  // Pointers for every vector of a vast matrix would fit no memory, so it must stay hypersparse,
  // which one that has no cells or a hyper switch of zero does not.
  const GrB_Index min_extent = vast ? 2 : 0;
  const GrB_Index max_extent = vast ? GrB_INDEX_MAX + 1 : max_dense_extent;
  recipe.rows = choices.ConsumeIntegralInRange<GrB_Index>(min_extent, max_extent);
  recipe.columns = choices.ConsumeIntegralInRange<GrB_Index>(min_extent, max_extent);
  // The library keeps the switches as floats.
  recipe.hyper_switch = choices.ConsumeIntegralInRange(vast ? 1 : 0, 255) / 128.0;
  recipe.bitmap_switch = choices.ConsumeIntegral<std::uint8_t>() / 128.0;
  if (recipe.rows == 0 || recipe.columns == 0) return recipe;

  const auto common = choices.ConsumeIntegral<std::int64_t>();
  const auto next_value = [&] { return iso ? common : choices.ConsumeIntegral<std::int64_t>(); };
  for (GrB_Index cell = 0; recipe.layout == Layout::full && cell < recipe.rows * recipe.columns;
       ++cell) {
    recipe.entries[{cell / recipe.columns, cell % recipe.columns}] = next_value();
  }
  for (std::size_t entry = 0; entry < max_entries && choices.remaining_bytes() > 0; ++entry) {
    const auto row = choices.ConsumeIntegralInRange<GrB_Index>(0, recipe.rows - 1);
    const auto column = choices.ConsumeIntegralInRange<GrB_Index>(0, recipe.columns - 1);
    recipe.entries[{row, column}] = next_value();
  }
  return recipe;
}

Matrix build(const Recipe& recipe) {
  initialize();
  std::vector<GrB_Index> rows;
  std::vector<GrB_Index> columns;
  std::vector<std::int64_t> integers;
  std::vector<std::complex<double>> complexes;
  for (const auto& [position, value] : recipe.entries) {
    rows.push_back(position.first);
    columns.push_back(position.second);
    integers.push_back(value);
    complexes.push_back(complex_from(value));
  }
  Matrix matrix = new_matrix(type_for(recipe.type), recipe.rows, recipe.columns);
  if (!rows.empty()) {
    check(recipe.type < first_complex_type
              ? GrB_Matrix_build_INT64(*matrix, rows.data(), columns.data(), integers.data(),
                                       rows.size(), GrB_FIRST_INT64)
              : GxB_Matrix_build_FC64(*matrix, rows.data(), columns.data(),
                                      as_library_complex(complexes), rows.size(), GxB_FIRST_FC64),
          "build");
  }
  set_format(*matrix, recipe.by_column, static_cast<int>(recipe.layout));
  set_option(*matrix, GxB_HYPER_SWITCH, recipe.hyper_switch, "hyper switch");
  set_option(*matrix, GxB_BITMAP_SWITCH, recipe.bitmap_switch, "bitmap switch");
  check(GrB_Matrix_wait(*matrix, GrB_MATERIALIZE), "pending work");
  return matrix;
}

Entries entries_of(GrB_Matrix matrix) {
  GrB_Index count = 0;
  check(GrB_Matrix_nvals(&count, matrix), "values");
  Entries entries;
  if (count == 0) return entries;
  std::vector<GrB_Index> rows(count);
  std::vector<GrB_Index> columns(count);
  std::vector<std::int64_t> integers(count);
  std::vector<std::complex<double>> complexes(count);
  check(
      GrB_Matrix_extractTuples_INT64(rows.data(), columns.data(), integers.data(), &count, matrix),
      "extract");
  for (std::size_t index = 0; index < count; ++index)
    entries[{rows[index], columns[index]}].first = integers[index];
  check(GxB_Matrix_extractTuples_FC64(rows.data(), columns.data(), as_library_complex(complexes),
                                      &count, matrix),
        "extract");
  for (std::size_t index = 0; index < count; ++index)
    entries[{rows[index], columns[index]}].second = complexes[index];
  return entries;
}

}  // namespace scifuzz::graphblas
