#include "formats/thinc/map.h"

#include "formats/map_cursor.h"

namespace scifuzz::thinc {

FormatMap map_model(Bytes file, Purpose purpose) {
  MapDraft draft{file, purpose};
  Cursor header{draft, "header", 0};
  header.field("capacity", FieldKind::count, 4);
  while (header) {
    // Nothing counts the rows, so a file that ends between two of them is a whole one.
    draft.map.valid_ends.push_back(header.position());
    Cursor row = header.nested("row");
    row.field("feature id", FieldKind::number, 8);
    const std::uint64_t length = row.field("length", FieldKind::count, 4);
    for (std::uint64_t index = 0; index < length && row; ++index) {
      row.field("key", FieldKind::number, 4);
      row.field("weight", FieldKind::data, 4);
    }
    header.continue_at(row);
  }
  return draft.finish();
}

}  // namespace scifuzz::thinc
