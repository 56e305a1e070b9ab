// Writes the seeds of the grb, grb_blob and grb_roundtrip targets.
#include <bit>
#include <cstdio>

#include "generate/graphblas/layouts.h"
#include "generate/output.h"
#include "graphblas/binary_io.h"
#include "graphblas/recipe.h"

namespace scifuzz::graphblas {
namespace {

namespace fs = std::filesystem;
using seeds::double_type;
using seeds::layouts;
using seeds::write_seed;

// The values repeat, since the library stores a block plainly unless compression gains something.
Matrix example(Layout layout, bool by_column, bool iso, std::size_t type, GrB_Index rows = 3) {
  Recipe recipe{type, layout, by_column, rows, 4};
  for (GrB_Index cell = 0; cell < rows * recipe.columns; ++cell) {
    if (layout != Layout::full && (cell % 3 == 0 || cell / 4 == 1)) continue;
    recipe.entries[{cell / 4, cell % 4}] = iso ? 1 : static_cast<std::int64_t>(cell % 2 * 7);
  }
  return build(recipe);
}

void write_matrix(const fs::path& root, const std::string& name, GrB_Matrix matrix) {
  write_seed(root / "grb" / ("python_" + name + ".grb"), binwrite(matrix, Dialect::python));
  if (type_code(matrix) < first_complex_type) {
    write_seed(root / "grb" / ("lagraph_" + name + ".grb"), binwrite(matrix, Dialect::lagraph));
  }
  write_seed(root / "grb_blob" / ("none_" + name + ".blob"),
             serialize(matrix, GxB_COMPRESSION_NONE));
}

void write_layouts(const fs::path& root) {
  for (const auto& [layout, name] : layouts) {
    const auto index = static_cast<std::uint8_t>(std::countr_zero(static_cast<unsigned>(layout)));
    for (const bool by_column : {false, true}) {
      for (const bool iso : {false, true}) {
        const std::string variant =
            name + std::string(by_column ? "_col" : "_row") + (iso ? "_iso" : "");
        write_matrix(root, variant, *example(layout, by_column, iso, double_type));
        // A recipe's choices are taken from its end: the type, the layout, three flags, the shape.
        Buffer recipe(64, 0x35);
        append(recipe, Buffer{4, 3, 0, iso, by_column, index,
                              static_cast<std::uint8_t>(index * 3 + iso + 2 * by_column)});
        write_seed(root / "grb_roundtrip" / variant, recipe);
      }
    }
    for (const Compression& compression : compressions) {
      if (compression.method == GxB_COMPRESSION_NONE) continue;
      write_seed(root / "grb_blob" / (std::string(compression.name) + "_" + name + ".blob"),
                 serialize(*example(layout, false, false, double_type, 40), compression.method));
    }
  }
}

void write_seeds(const fs::path& root) {
  write_layouts(root);
  for (std::size_t type = 0; type < value_types.size(); ++type) {
    write_matrix(root, std::string(value_types[type].name),
                 *example(Layout::sparse, false, false, type));
  }
  write_matrix(root, "empty", *build({double_type, Layout::sparse, false, 2, 2}));
  write_matrix(root, "no_rows", *build({double_type, Layout::sparse, false, 0, 2}));
  const GrB_Index vast = GrB_Index{1} << 40;
  write_matrix(root, "vast",
               *build({.type = double_type,
                       .layout = Layout::hypersparse,
                       .rows = vast,
                       .columns = vast,
                       .entries = {{{0, 5}, 1}, {{vast - 1, vast - 1}, 2}}}));
}

}  // namespace
}  // namespace scifuzz::graphblas

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: %s SEEDS_FOLDER\n", argv[0]);
    return 2;
  }
  scifuzz::graphblas::write_seeds(argv[1]);
}
