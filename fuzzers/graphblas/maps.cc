#include "graphblas/maps.h"

#include "formats/map_cursor.h"
#include "graphblas/grb_file.h"

namespace scifuzz::graphblas {
namespace {

using enum FieldKind;

constexpr std::uint64_t blob_header_size = 160;
constexpr std::uint64_t user_type_code = 14;
constexpr std::uint64_t type_name_size = 128;
constexpr std::uint64_t no_compression = 0xffffffff;

constexpr std::uint64_t indices_at_each_end = 32;

// The indices near either end are fields of their own, and `width` zero stands for opaque bytes.
void map_array(Cursor& outer, std::string_view name, std::uint64_t bytes, std::uint64_t width) {
  Cursor array = outer.nested(name, bytes);
  for (std::uint64_t index = 0; width != 0 && array.remaining() >= width; ++index) {
    const std::uint64_t left = array.remaining() / width;
    if (index == indices_at_each_end && left > indices_at_each_end) {
      array.field("indices between", data, (left - indices_at_each_end) * width);
    }
    array.field("index", count, width);
  }
  array.field("bytes", data, array.remaining());
  if (array.position() - array.start() < bytes) array.stop();
  outer.continue_at(array);
}

}  // namespace

FormatMap map_grb(Bytes file) {
  MapDraft draft{file};
  Cursor comment{draft, "text", 0};
  comment.signature(grb_signature);
  comment.field("description", reserved, grb_text_size - grb_signature.size());

  const bool python = dialect_of(file) == Dialect::python;
  Cursor header = comment.nested("header");
  if (python) header.field("library version", version, 8);
  header.field("orientation", code, 4);
  const std::uint64_t stated_kind = header.field("kind", code, 4);
  if (python) header.field("sparsity control", flags, 4);
  header.field("hyper switch", number, 8);
  if (python) header.field("bitmap switch", number, 8);
  const std::uint64_t rows = header.field("rows", size, 8);
  const std::uint64_t cells = saturating_multiply(rows, header.field("columns", size, 8));
  if (!python) header.field("non-empty vectors", reserved, 8);
  const std::uint64_t vectors = header.field("vectors", count, 8);
  const std::uint64_t values = header.field("values", count, 8);
  header.field("type code", code, 4);
  const std::uint64_t type_size = header.field("type size", size, 8);
  const bool iso = python ? header.field("iso", code, 1) != 0 : stated_kind > lagraph_iso_offset;

  const auto layout = static_cast<Layout>(python ? stated_kind : stated_kind % lagraph_iso_offset);
  const bool compressed = layout != Layout::bitmap && layout != Layout::full;
  if (compressed)
    map_array(header, "pointers", saturating_multiply(saturating_add(vectors, 1), 8), 8);
  if (layout == Layout::hypersparse)
    map_array(header, "vector ids", saturating_multiply(vectors, 8), 8);
  if (compressed) map_array(header, "indices", saturating_multiply(values, 8), 8);
  if (layout == Layout::bitmap) map_array(header, "presence", cells, 0);
  map_array(header, "data",
            saturating_multiply(iso          ? 1
                                : compressed ? values
                                             : cells,
                                type_size),
            0);
  return std::move(draft.map);
}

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

FormatMap map_blob(Bytes file) {
  struct Array {
    std::string_view name;
    std::string_view length_name;
    std::uint64_t width = 0;
    std::uint64_t blocks = 0;
    std::uint64_t bytes = 0;
  };
  std::array<Array, 5> arrays{{{"pointers", "pointers length"},
                               {"vector ids", "vector ids length"},
                               {"presence", "presence length"},
                               {"indices", "indices length"},
                               {"data", "data length"}}};
  MapDraft draft{file};
  Cursor header{draft, "header", 0};
  header.field("blob length", checksum, 8);
  if (header) {
    const auto length = [](Bytes blob) { return static_cast<std::uint32_t>(blob.size()); };
    draft.map.checksums.push_back({header.last(), {0, file.size()}, length});
  }
  // Since version 10 it also says which arrays have 32-bit indices.
  const std::uint64_t encoding = header.field("type code and index widths", flags, 4);
  const auto width = [&](int shift) { return (encoding >> shift & 15) != 0 ? 4U : 8U; };
  arrays[0].width = width(12);
  arrays[1].width = width(8);
  arrays[3].width = width(4);
  header.field("version", version, 4);
  for (const char* name :
       {"vector length", "vector count", "vectors", "non-empty vectors", "values", "type size"}) {
    header.field(name, size, 8);
  }
  for (const Array& array : arrays) header.field(array.length_name, size, 8);
  header.field("hyper switch", number, 4);
  header.field("bitmap switch", number, 4);
  header.field("sparsity control", flags, 4);
  header.field("layout, iso and orientation", flags, 4);
  for (Array& array : arrays) {
    array.blocks = header.field("blocks", count, 4);
    if (header.field("compression", code, 4) != no_compression) array.width = 0;
  }
  if (encoding % 16 == user_type_code) header.field("type name", text, type_name_size);

  Cursor table = header.nested("block table");
  for (Array& array : arrays) {
    for (std::uint64_t block = 0; block < array.blocks && table; ++block) {
      array.bytes = table.field("block end", size, 8);
    }
  }
  for (const Array& array : arrays) map_array(table, array.name, array.bytes, array.width);
  map_array(table, "names", table.remaining(), 0);
  return std::move(draft.map);
}

}  // namespace scifuzz::graphblas
