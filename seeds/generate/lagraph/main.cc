// Writes the seeds of the lagraph_grb, lagraph_set and matrix_market targets.
#include <cstdio>

#include "formats/tokens.h"
#include "generate/graphblas/layouts.h"
#include "generate/output.h"
#include "graphblas/binary_io.h"
#include "graphblas/recipe.h"
#include "lagraph/readers.h"

namespace scifuzz::lagraph {
namespace {

namespace fs = std::filesystem;
using graphblas::Layout;
using seeds::double_type;
using seeds::layouts;
using seeds::write_seed;

Matrix example(Layout layout, std::size_t type, bool by_column = false, bool iso = false,
               GrB_Index rows = 2) {
  graphblas::Recipe recipe{type, layout, by_column, rows, 3};
  for (GrB_Index cell = 0; cell < rows * recipe.columns; ++cell) {
    if (layout == Layout::full || cell % 4 != 1)
      recipe.entries[{cell / 3, cell % 3}] = iso ? 1 : static_cast<std::int64_t>(cell % 2 * 5);
  }
  return graphblas::build(recipe);
}

void write_grb_files(const fs::path& folder) {
  const auto write = [&](const std::string& name, const Matrix& matrix) {
    write_seed(folder / (name + ".grb"), graphblas::binwrite(*matrix, graphblas::Dialect::lagraph));
  };
  for (const auto& [layout, name] : layouts) {
    write(name + std::string("_row"), example(layout, double_type));
    write(name + std::string("_col"), example(layout, double_type, true));
    write(name + std::string("_iso"), example(layout, double_type, false, true));
  }
  for (std::size_t type = 0; type < double_type; ++type)
    write(std::string(graphblas::value_types[type].name), example(Layout::sparse, type));
}

// LAGraph refuses a set that names a newer version than its own, and GraphBLAS before 10 one with
// indices of 32 bits.
Buffer for_older_versions(const std::vector<Matrix>& set, const std::string& name) {
#if GxB_IMPLEMENTATION_MAJOR >= 10
  for (const Matrix& matrix : set) {
    for (const int hint :
         {GxB_ROWINDEX_INTEGER_HINT, GxB_COLINDEX_INTEGER_HINT, GxB_OFFSET_INTEGER_HINT}) {
      GrB_Matrix_set_INT32(*matrix, 64, hint);
      GrB_Matrix_set_INT32(*matrix, 0, hint);  // A blob would store the hint itself.
    }
  }
#endif
  Buffer file = save_set(set, name);
  for (const std::string_view before : {R"("LAGraph": [)", R"(GraphBLAS", [)"}) {
    const std::size_t start = as_text(file).find(before) + before.size();
    replace_token(file, {start, as_text(file).find(']', start) - start}, "1,0,0");
  }
  return file;
}

void write_sets(const fs::path& folder) {
  const auto write = [&](const std::string& name, auto... matrices) {
    std::vector<Matrix> set;
    (set.push_back(std::move(matrices)), ...);
    write_seed(folder / (name + ".lagraph"), for_older_versions(set, name));
  };
  for (const auto& [layout, name] : layouts) write(name, example(layout, double_type));
  write("none");
  write("iso", example(Layout::sparse, 0, true, true));
  write("several", example(Layout::sparse, 1), example(Layout::full, 8),
        example(Layout::bitmap, 9));
  write("compressed", example(Layout::sparse, double_type, false, false, 60));
}

void write_market_files(const fs::path& folder) {
  // The blanks are room for larger numbers, so that a cause can be found by its place.
  const auto sizes = [](std::initializer_list<int> numbers) {
    std::string line;
    for (const int number : numbers) line += std::to_string(number) + std::string(21, ' ');
    return line + '\n';
  };
  const auto write = [&](const std::string& name, const std::string& kind,
                         const std::string& rest) {
    write_seed(folder / (name + ".mtx"), as_bytes("%%MatrixMarket matrix " + kind + '\n' + rest));
  };
  const std::string lower = sizes({3, 3, 2}) + "2 1 4\n3 2 7\n";
  for (const std::string field : {"real", "integer"}) {
    for (const std::string symmetry : {"general", "symmetric", "skew-symmetric"})
      write("coordinate_" + field + '_' += symmetry, "coordinate " + field + ' ' += symmetry,
            lower);
    write("array_" + field + "_general", "array " + field + " general",
          sizes({2, 2}) + "1\n-2\n3\n4\n");
    write("array_" + field + "_symmetric", "array " + field + " symmetric",
          sizes({2, 2}) + "1\n-2\n3\n");
  }
  for (const std::string symmetry : {"general", "symmetric"})
    write("pattern_" + symmetry, "coordinate pattern " + symmetry, sizes({3, 3, 2}) + "1 1\n3 2\n");
  for (const std::string type : {"bool", "int8_t", "int16_t", "int32_t", "uint8_t", "uint16_t",
                                 "uint32_t", "uint64_t", "float"}) {
    write("type_" + type,
          type == "float" ? "coordinate real general" : "coordinate integer general",
          "%%GraphBLAS type " + type + '\n' + sizes({2, 3, 2}) + "1 3 1\n2 1 0\n");
  }
  write("special_values", "array real general",
        sizes({2, 3}) + "inf\n-inf\nnan\n1.5e-300\n-.25\n1E+20\n");
  write("comments", "coordinate real general",
        "% one\n\n%\n" + sizes({2, 2, 1}) + "% two\n 1\t2 3\n");
  write("crlf", "coordinate real general\r", "% one\r\n2 2 1\r\n1 2 3.5\r\n");
  write("empty", "coordinate real general", sizes({4, 5, 0}));
  write_seed(folder / "upper_case.mtx",
             as_bytes("%%MATRIXMARKET MATRIX COORDINATE INTEGER SYMMETRIC\n" + lower));
}

}  // namespace
}  // namespace scifuzz::lagraph

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s SEEDS_FOLDER\n", argv[0]);
    return 2;
  }
  using namespace scifuzz::lagraph;
  initialize();
  const fs::path root = argv[1];
  write_grb_files(root / "lagraph_grb");
  write_sets(root / "lagraph_set");
  write_market_files(root / "matrix_market");
}
