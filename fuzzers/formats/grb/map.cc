#include "formats/grb/map.h"

#include <bit>

#include "formats/grb/array_map.h"
#include "formats/grb/rules.h"

namespace scifuzz::graphblas {
namespace {

using enum FieldKind;
using grb::operator""_rule;

constexpr MatrixRules matrix_rules{
    "matrix.size"_rule,    "matrix.vectors"_rule, "matrix.pointers"_rule, "matrix.vector_ids"_rule,
    "matrix.indices"_rule, "matrix.order"_rule,   "matrix.presence"_rule};

}  // namespace

FormatMap map_grb(Bytes file, Purpose purpose) {
  MapDraft draft{file, purpose, {&"file.fits"_rule}};
  Cursor comment{draft, "text", 0};
  comment.signature(grb_signature);
  comment.field("description", reserved, grb_text_size - grb_signature.size());

  const bool python = dialect_of(file) == Dialect::python;
  MappedMatrix matrix;
  Cursor header = comment.nested("header");
  if (python) header.field("library version", version, 8);
  const bool by_column = header.bounded("header.codes"_rule, "orientation", code, 4, 0, 1) == 1;
  const Stated kind = header.stated("kind", code, 4);
  const bool is_marked_iso = !python && kind.value > lagraph_iso_offset;
  const std::uint64_t layout = kind.value - (is_marked_iso ? lagraph_iso_offset : 0);
  if (std::has_single_bit(layout) && layout <= 8) {
    matrix.layout = static_cast<Layout>(layout);
  } else {
    draft.require_that("header.codes"_rule, layout == 0 && !python, kind, "1, 2, 4 or 8");
  }
  if (python) header.field("sparsity control", flags, 4);
  header.field("hyper switch", number, 8);
  if (python) header.field("bitmap switch", number, 8);
  (by_column ? matrix.vector_length : matrix.vector_count) = header.stated("rows", size, 8);
  (by_column ? matrix.vector_count : matrix.vector_length) = header.stated("columns", size, 8);
  if (!python) header.field("non-empty vectors", reserved, 8);
  matrix.vectors = header.stated("vectors", count, 8);
  matrix.values = header.stated("values", count, 8);
  const std::uint64_t types = python ? value_types.size() : first_complex_type;
  const std::uint64_t type = header.bounded("header.type"_rule, "type code", code, 4, 0, types - 1);
  const std::uint64_t type_size = header.field("type size", size, 8);
  if (type < types) draft.require("header.type"_rule, header.last(), value_types[type].size);
  const bool iso =
      python ? header.bounded("header.codes"_rule, "iso", code, 1, 0, 1) != 0 : is_marked_iso;
  const bool has_sound_shape =
      header && draft.errors() == 0 && matrix.check_shape(draft, matrix_rules);

  const auto array = [&](std::string_view name, const Stated& measure, std::uint64_t entries,
                         std::uint64_t unit, std::uint64_t width) {
    const std::uint64_t bytes = saturating_multiply(entries, unit);
    draft.require_that("file.fits"_rule, !has_sound_shape || !header || bytes <= header.remaining(),
                       measure, "what fits into the file");
    return map_array(header, name, bytes, width);
  };
  if (matrix.is_compressed()) {
    matrix.pointers =
        array("pointers", matrix.vectors, saturating_add(matrix.vectors.value, 1), 8, 8);
    if (matrix.layout == Layout::hypersparse)
      matrix.vector_ids = array("vector ids", matrix.vectors, matrix.vectors.value, 8, 8);
    matrix.indices = array("indices", matrix.values, matrix.values.value, 8, 8);
  }
  if (matrix.layout == Layout::bitmap)
    matrix.presence = array("presence", matrix.vector_count, matrix.cells(), 1, 1);
  const std::uint64_t stored = matrix.is_compressed() ? matrix.values.value : matrix.cells();
  array("data", matrix.is_compressed() ? matrix.values : matrix.vector_count, iso ? 1 : stored,
        type_size, 0);
  if (has_sound_shape && header && draft.checks_rules()) matrix.check_arrays(draft, matrix_rules);
  return draft.finish();
}

}  // namespace scifuzz::graphblas
