#include "formats/grb_blob/map.h"

#include <array>

#include "base/little_endian.h"
#include "formats/grb/array_map.h"

namespace scifuzz::graphblas {
namespace {

using enum FieldKind;

constexpr std::uint64_t blob_header_size = 160;
constexpr std::uint64_t user_type_code = 14;
constexpr std::uint64_t type_name_size = 128;
constexpr std::uint64_t no_compression = 0xffffffff;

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
