#include "formats/grb_blob/map.h"

#include <array>
#include <bit>

#include "base/little_endian.h"
#include "formats/grb/array_map.h"
#include "formats/grb_blob/rules.h"

namespace scifuzz::graphblas {
namespace {

using enum FieldKind;

constexpr std::uint64_t blob_header_size = 160;
constexpr std::uint64_t user_type_code = 14;
constexpr std::uint64_t type_name_size = 128;
constexpr std::uint64_t no_compression = 0xffffffff;
// By type code.
constexpr std::array<std::uint64_t, user_type_code> type_sizes{0, 1, 1, 1, 2, 2, 4,
                                                               4, 8, 8, 4, 8, 8, 16};

using blob::operator""_rule;
constexpr MatrixRules matrix_rules{
    "matrix.size"_rule,    "matrix.vectors"_rule, "matrix.pointers"_rule, "matrix.vector_ids"_rule,
    "matrix.indices"_rule, "matrix.order"_rule,   "matrix.presence"_rule};

struct Array {
  std::string_view name;
  std::string_view length_name;
  std::uint64_t width = 0;
  Stated length = {};
  Stated blocks = {};
  bool is_plain = true;
  std::uint64_t stored_bytes = 0;
};
using Arrays = std::array<Array, 5>;

void check_lengths(MapDraft& draft, const MappedMatrix& matrix, const Arrays& arrays,
                   std::uint64_t value_size, bool is_iso) {
  const bool is_compressed = matrix.is_compressed();
  const std::array<std::uint64_t, 5> entries{
      is_compressed ? matrix.vectors.value + 1 : 0,
      matrix.layout == Layout::hypersparse ? matrix.vectors.value : 0,
      matrix.layout == Layout::bitmap ? matrix.cells() : 0, is_compressed ? matrix.values.value : 0,
      is_iso          ? 1
      : is_compressed ? matrix.values.value
                      : matrix.cells()};
  for (std::size_t index = 0; index < arrays.size(); ++index) {
    const std::uint64_t unit = index + 1 == arrays.size() ? value_size : arrays[index].width;
    if (draft.require("array.length"_rule, arrays[index].length,
                      saturating_multiply(entries[index], unit)))
      continue;
    for (const Stated& other :
         {matrix.vectors, matrix.values, matrix.vector_length, matrix.vector_count})
      draft.blame_too(other);
    return;
  }
}

void block_table(Cursor& table, Array& array) {
  const Rule& rule = "array.blocks"_rule;
  MapDraft& draft = table.draft();
  // Without blocks an array is all zeros.
  const bool is_sound =
      draft.require(rule, array.blocks, 0, array.is_plain ? 1 : array.length.value);
  if (!is_sound && !draft.lists_fields()) table.stop();
  table.counted(array.blocks, 8);
  for (std::uint64_t block = 0; block < array.blocks.value && table; ++block) {
    array.stored_bytes = table.bounded(rule, "block end", size, 8,
                                       array.is_plain ? array.length.value : array.stored_bytes + 1,
                                       array.is_plain ? array.length.value : unlimited);
    draft.require("fits"_rule, table.last(), 0, table.remaining());
  }
}

}  // namespace

bool is_blob(Bytes file) {
  if (file.size() < 16) return false;
  ByteReader reader{file};
  const auto length = reader.read<std::uint64_t>("length");
  const auto encoding = reader.read<std::uint32_t>("type code");
  const auto major_version = reader.read<std::uint32_t>("version") / 1'000'000;
  const bool has_type = encoding <= 0xffff && encoding % 16 >= 1 && encoding % 16 <= user_type_code;
  // A truncated blob has the wrong length, and a minimized one no version.
  const bool has_version = major_version >= 5 && major_version < 100 && length < (1ULL << 48);
  return has_type && length >= blob_header_size && (length == file.size() || has_version);
}

FormatMap map_blob(Bytes file, Purpose purpose) {
  Arrays arrays{{{"pointers", "pointers length"},
                 {"vector ids", "vector ids length"},
                 {"presence", "presence length", 1},
                 {"indices", "indices length"},
                 {"data", "data length"}}};
  MapDraft draft{file, purpose, {&"fits"_rule}};
  Cursor header{draft, "header", 0};
  header.field("blob length", checksum, 8);
  if (!draft.lists_fields()) draft.require("length"_rule, header.last(), file.size());
  if (header) {
    const auto length = [](Bytes blob) { return static_cast<std::uint32_t>(blob.size()); };
    draft.map.checksums.push_back({header.last(), {0, file.size()}, length});
  }
  // Since version 10 it also says which arrays have 32-bit indices.
  const Stated encoding = header.stated("type code and index widths", flags, 4);
  const std::uint64_t type = encoding.value % 16;
  const auto width = [&](int shift) { return (encoding.value >> shift & 15) != 0 ? 4U : 8U; };
  arrays[0].width = width(12);
  arrays[1].width = width(8);
  arrays[3].width = width(4);
  draft.require_that("header.codes"_rule, (encoding.value & ~0x111fULL) == 0, encoding,
                     "widths of 0 or 1", encoding.value & 0x111f);
  draft.require_that("header.type"_rule, type >= 1 && type <= user_type_code, encoding,
                     "a type of 1 to 14");
  const std::uint64_t library = header.field("version", version, 4);
  MappedMatrix matrix;
  matrix.vector_length = header.stated("vector length", size, 8);
  matrix.vector_count = header.stated("vector count", size, 8);
  matrix.vectors = header.stated("vectors", size, 8);
  const Stated non_empty = header.stated("non-empty vectors", size, 8);
  matrix.values = header.stated("values", size, 8);
  const Stated value_size = header.stated("type size", size, 8);
  if (type >= 1 && type < user_type_code)
    draft.require("header.type"_rule, value_size, type_sizes[type]);
  for (Array& array : arrays) array.length = header.stated(array.length_name, size, 8);
  header.field("hyper switch", number, 4);
  header.field("bitmap switch", number, 4);
  header.field("sparsity control", flags, 4);
  const Stated form = header.stated("layout, iso and orientation", flags, 4);
  if (draft.require_that("header.codes"_rule,
                         std::has_single_bit(form.value / 4) && form.value / 4 <= 8, form,
                         "a layout of 1, 2, 4 or 8"))
    matrix.layout = static_cast<Layout>(form.value / 4);
  // Up to version 7.2 only a bitmap counted its values here.
  if (library <= 7'002'000 && matrix.is_compressed())
    matrix.values.value = arrays[3].length.value / arrays[3].width;
  for (Array& array : arrays) {
    array.blocks = header.stated("blocks", count, 4);
    array.is_plain = header.field("compression", code, 4) == no_compression;
  }
  if (type == user_type_code) header.field("type name", text, type_name_size);
  if (header && draft.errors() == 0 && matrix.check_shape(draft, matrix_rules)) {
    if (non_empty.value != unlimited)
      draft.require("matrix.vectors"_rule, non_empty, 0, matrix.vector_count.value);
    check_lengths(draft, matrix, arrays, value_size.value, (form.value & 2) != 0);
  }

  Cursor table = header.nested("block table");
  for (Array& array : arrays) block_table(table, array);
  MappedArray values;
  const std::array places{&matrix.pointers, &matrix.vector_ids, &matrix.presence, &matrix.indices,
                          &values};
  for (std::size_t index = 0; index < arrays.size(); ++index) {
    const Array& array = arrays[index];
    draft.require_that("fits"_rule, !table || array.stored_bytes <= table.remaining(), array.length,
                       "what fits into the blob");
    *places[index] = map_array(table, array.name, array.stored_bytes,
                               array.is_plain && array.blocks.value != 0 ? array.width : 0);
    if (!array.is_plain && table && array.stored_bytes != 0)
      draft.map.encoded.push_back(*places[index]);
  }
  if (table && draft.checks_rules() && draft.errors() == 0)
    matrix.check_arrays(draft, matrix_rules);
  map_array(table, "names", table.remaining(), 0);
  return draft.finish();
}

}  // namespace scifuzz::graphblas
