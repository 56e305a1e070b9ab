// The global heap object that says where a virtual dataset's values are.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

enum Selection : std::uint64_t { none, points, hyperslab, all };

// In version 1, which came with HDF5 2, a mapping can take its names from an earlier one.
enum Sharing : std::uint64_t { earlier_file = 1, earlier_dataset = 2, same_file = 4 };

void list_of_places(Cursor& cursor, std::uint64_t width, std::uint64_t numbers_in_each) {
  const std::uint64_t places = cursor.field("places", count, width);
  const std::uint64_t numbers = saturating_multiply(places, numbers_in_each);
  for (std::uint64_t index = 0; index < numbers && cursor; ++index)
    cursor.field("coordinate", number, width);
}

void selection(Cursor& cursor) {
  const std::uint64_t kind = cursor.bounded("selection type", code, 4, none, all);
  const std::uint64_t newest = kind == hyperslab ? 3 : kind == points ? 2 : 1;
  const std::uint64_t format = cursor.bounded("version", version, 4, 1, newest);
  const bool is_regular =
      kind == hyperslab && format > 1 && (cursor.field("flags", flags, 1) & 1) != 0;
  std::uint64_t width = format == 1 ? 4 : 8;
  if (format == 1) cursor.field("reserved", reserved, 4);
  if (format > 1 && format == newest) {
    width = cursor.bounded("number size", size, 1, 2, 8);
  } else {
    cursor.field("selection size", size, 4);
  }
  if (width < 2 || width > 8) cursor.stop();
  if (kind != points && kind != hyperslab) return;
  const std::uint64_t dimensions = cursor.bounded("rank", rank, 4, 0, highest_rank);
  if (!is_regular) return list_of_places(cursor, width, dimensions * (kind == points ? 1 : 2));
  for (std::uint64_t axis = 0; axis < dimensions && cursor; ++axis) {
    cursor.field("start", number, width);
    cursor.field("stride", size, width);
    cursor.field("blocks", count, width);
    cursor.field("block extent", size, width);
  }
}

}  // namespace

void Parser::virtual_mappings(Cursor& block) {
  const bool may_share = block.bounded("version", version, 1, 0, 1) == 1;
  const std::uint64_t mappings = length(block, "mappings", count);
  for (std::uint64_t index = 0; index < mappings && block; ++index) {
    Cursor mapping = block.nested("virtual dataset mapping");
    const std::uint64_t shared = may_share ? mapping.bounded("flags", flags, 1, 0, 7) : 0;
    const std::uint64_t last = std::max<std::uint64_t>(index, 1) - 1;
    if ((shared & same_file) == 0 && (shared & earlier_file) != 0) {
      mapping.bounded("mapping with the file name", number, length_size_, 0, last);
    } else if ((shared & same_file) == 0) {
      mapping.terminated_text("file name");
    }
    if ((shared & earlier_dataset) != 0) {
      mapping.bounded("mapping with the dataset name", number, length_size_, 0, last);
    } else {
      mapping.terminated_text("dataset name");
    }
    block.resume_after(mapping);
    for (const char* name : {"source selection", "virtual selection"}) {
      Cursor selected = block.nested(name);
      selection(selected);
      block.resume_after(selected);
    }
  }
  block.field("unused bytes", data, block.remaining());
}

}  // namespace scifuzz::hdf5::map
