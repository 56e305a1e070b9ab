#include "formats/grb/map.h"

#include "formats/grb/array_map.h"
#include "formats/grb/file.h"
#include "formats/map_cursor.h"

namespace scifuzz::graphblas {

using enum FieldKind;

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

}  // namespace scifuzz::graphblas
