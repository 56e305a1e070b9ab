#include "generate/conformance/example.h"
#include "generate/graphblas/layouts.h"
#include "generate/output.h"
#include "graphblas/binary_io.h"
#include "graphblas/description.h"

namespace scifuzz::seeds {
namespace {

using namespace graphblas;

void write(const std::string& feature, const std::string& about, const Recipe& recipe,
           Dialect dialect = Dialect::python) {
  write_seed("./" + feature + ".grb", binwrite(*build(recipe), dialect, python_library_version));
  save_expectation(feature, about, Json::parse(description_of(recipe).objects()));
}

Recipe three_by_four(Layout layout, bool by_column = false, bool iso = false) {
  Recipe recipe{double_type, layout, by_column, 3, 4};
  for (GrB_Index cell = 0; cell < 12; ++cell) {
    if (layout == Layout::full || (cell % 3 != 0 && cell / 4 != 1))
      recipe.entries[{cell / 4, cell % 4}] = iso ? 7 : static_cast<std::int64_t>(3 * cell) - 4;
  }
  return recipe;
}

}  // namespace

void write_grb_examples() {
  for (const auto& [layout, label] : layouts) {
    const std::string name = label;
    write("layout_" + name, "stored by row", three_by_four(layout));
    write("layout_" + name + "_by_column", "stored by column", three_by_four(layout, true));
    write("layout_" + name + "_iso", "one value for all entries",
          three_by_four(layout, false, true));
    write("lagraph_" + name, "in LAGraph's dialect", three_by_four(layout), Dialect::lagraph);
  }
  for (std::size_t type = 0; type < value_types.size(); ++type) {
    std::string name = "type_";
    for (const char letter : value_types[type].name.substr(4))
      name += static_cast<char>(std::tolower(letter));
    write(name, "values that use every bit of their type",
          {.type = type,
           .rows = 2,
           .columns = 2,
           .entries = {{{0, 0}, 0}, {{0, 1}, -2}, {{1, 1}, 0x7172737475767778}}});
  }
  write("shape_no_entries", "a matrix without entries", {double_type, Layout::sparse, false, 2, 2});
  write("shape_no_rows", "a matrix without rows", {double_type, Layout::sparse, false, 0, 2});
  const GrB_Index vast = GrB_Index{1} << 60;
  write("shape_vast", "2^60 rows and columns",
        {.type = double_type,
         .layout = Layout::hypersparse,
         .rows = vast,
         .columns = vast,
         .entries = {{{0, 5}, 1}, {{vast - 1, vast - 1}, 2}}});
}

}  // namespace scifuzz::seeds
