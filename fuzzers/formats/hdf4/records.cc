#include "formats/hdf4/records.h"

#include <array>

namespace scifuzz::hdf4 {
namespace {

using enum FieldKind;

constexpr std::uint64_t highest_rank = 32;
constexpr std::uint64_t largest_size = 0x7fffffff;

void link(Cursor& record, std::string_view tag, std::string_view reference) {
  record.field(tag, code, 2);
  record.field(reference, number, 2);
}

void counted_text(Cursor& record, std::string_view length, std::string_view name,
                  std::uint64_t longest) {
  const Stated stated = record.stated(length, size, 2);
  record.draft().require(stated, 0, std::min(longest, record.remaining()));
  record.field(name, text, stated.value);
}

void repeat(Cursor& record, std::uint64_t times, std::string_view name, FieldKind kind,
            std::uint64_t width) {
  for (std::uint64_t done = 0; done < times && record; ++done) record.field(name, kind, width);
}

// Both kinds of header end in five bytes, and have flags only if more than those are left.
void attribute_list(Cursor& record, bool names_a_field) {
  constexpr std::uint64_t ending = 5;
  if (record.remaining() >= ending + 4 && record.field("flags", flags, 4) % 2 != 0) {
    const std::uint64_t attributes =
        record.bounded("attributes", count, 4, 0, record.remaining() / (names_a_field ? 8 : 4));
    for (std::uint64_t index = 0; index < attributes && record; ++index) {
      if (names_a_field) record.field("attribute's field", number, 4);
      link(record, "attribute tag", "attribute reference");
    }
  }
  record.bounded("version", version, 2, 2, 4);
  record.field("unused", reserved, 3);
}

void vgroup(Cursor& record) {
  const std::uint64_t members = record.bounded("members", count, 2, 0, record.remaining() / 4);
  repeat(record, members, "member tag", code, 2);
  repeat(record, members, "member reference", number, 2);
  counted_text(record, "name length", "name", unlimited);
  counted_text(record, "class length", "class", unlimited);
  link(record, "extension tag", "extension reference");
  attribute_list(record, false);
}

void vdata_header(Cursor& record) {
  record.bounded("interlace", code, 2, 0, 1);
  record.bounded("records", count, 4, 0, largest_size);
  record.field("record size", size, 2);
  const std::uint64_t fields =
      record.bounded("fields", count, 2, 0, std::min<std::uint64_t>(256, record.remaining() / 10));
  repeat(record, fields, "field type", code, 2);
  repeat(record, fields, "field size", size, 2);
  repeat(record, fields, "field offset", size, 2);
  repeat(record, fields, "field order", count, 2);
  for (std::uint64_t index = 0; index < fields && record; ++index)
    counted_text(record, "field name length", "field name", 128);
  counted_text(record, "name length", "name", 64);
  counted_text(record, "class length", "class", 64);
  link(record, "extension tag", "extension reference");
  record.field("first version", version, 2);
  record.field("unused", reserved, 2);
  attribute_list(record, true);
}

void library_version(Cursor& record) {
  for (const char* name : {"major", "minor", "release"}) record.field(name, version, 4);
}

void number_type(Cursor& record) {
  record.field("version", version, 1);
  record.field("type", code, 1);
  record.field("bits", size, 1);
  record.field("byte order", code, 1);
}

void dataset_dimensions(Cursor& record) {
  const std::uint64_t dimensions = record.bounded("rank", rank, 2, 0, highest_rank);
  for (std::uint64_t axis = 0; axis < dimensions && record; ++axis)
    record.bounded("extent", size, 4, 0, largest_size);
  for (std::uint64_t type = 0; type <= dimensions && record; ++type)
    link(record, "type tag", "type reference");
}

void image_dimensions(Cursor& record) {
  record.bounded("width", size, 4, 1, largest_size);
  record.bounded("height", size, 4, 1, largest_size);
  link(record, "type tag", "type reference");
  record.bounded("components", count, 2, 1, 0x7fff);
  record.bounded("interlace", code, 2, 0, 2);
  link(record, "compression tag", "compression reference");
}

void old_image_dimensions(Cursor& record) {
  record.field("width", size, 2);
  record.field("height", size, 2);
}

void members(Cursor& record) {
  while (record.remaining() >= 4) link(record, "member tag", "member reference");
}

void annotated_object(Cursor& record) { link(record, "object tag", "object reference"); }

// A table of block references and a block of data have one tag, and only the first is short.
void linked_block(Cursor& record) {
  constexpr std::uint64_t longest_table = 2 + 2 * 8;
  if (record.remaining() <= longest_table)
    repeat(record, record.remaining() / 2, "reference", number, 2);
}

void coder(Cursor& record) {
  enum Coder : std::uint64_t { n_bit = 2, skipping_huffman, deflate, szip };
  record.bounded("model", code, 2, 0, 0);
  switch (record.bounded("coder", code, 2, 0, szip)) {
    case n_bit:
      record.field("type", code, 4);
      record.field("extends the sign", flags, 2);
      record.field("fills with ones", flags, 2);
      record.bounded("first bit", size, 4, 0, 63);
      record.bounded("bits", size, 4, 1, 64);
      break;
    case skipping_huffman:
      record.bounded("skip size", size, 4, 1, largest_size);
      record.field("unused", reserved, 4);
      break;
    case deflate: record.bounded("level", number, 2, 0, 9); break;
    case szip:
      for (const char* name : {"pixels", "pixels in a line", "options"})
        record.field(name, size, 4);
      record.field("bits in a pixel", size, 1);
      record.field("pixels in a block", size, 1);
      break;
    default: break;
  }
}

void linked_header(Cursor& record) {
  record.bounded("length", size, 4, 0, largest_size);
  record.bounded("block length", size, 4, 1, largest_size);
  record.bounded("blocks in a table", count, 4, 1, 0xffff);
  record.field("table reference", number, 2);
}

void external_header(Cursor& record) {
  record.field("length", size, 4);
  record.field("offset", number, 4);
  const Stated length = record.stated("name length", size, 4);
  record.draft().require(length, 0, record.remaining());
  record.field("name", text, length.value);
}

void compressed_header(Cursor& record) {
  record.field("version", version, 2);
  record.bounded("length", size, 4, 0, largest_size);
  record.field("data reference", number, 2);
  coder(record);
}

void chunked_header(Cursor& record) {
  record.bounded("header length", size, 4, 0, record.remaining());
  record.field("version", version, 1);
  record.field("flags", flags, 4);
  record.bounded("elements", count, 4, 0, largest_size);
  const Stated chunk_elements = record.stated("elements in a chunk", count, 4);
  record.bounded("element size", size, 4, 1, largest_size);
  link(record, "table tag", "table reference");
  record.field("unused", reserved, 4);
  const std::uint64_t dimensions = record.bounded("rank", rank, 4, 1, highest_rank);
  std::vector<Stated> chunk;
  for (std::uint64_t axis = 0; axis < dimensions && record; ++axis) {
    record.field("dimension flags", flags, 4);
    record.bounded("extent", size, 4, 0, largest_size);
    record.bounded("chunk extent", size, 4, 1, largest_size);
    chunk.push_back(record.last());
  }
  if (record) record.draft().require_product(chunk, chunk_elements);
  const Stated fill = record.stated("fill value length", size, 4);
  record.draft().require(fill, 1, record.remaining());
  record.field("fill value", data, fill.value);
  if (record.remaining() == 0) return;
  record.field("storage of the chunks", code, 2);
  record.bounded("coder length", size, 4, 4, record.remaining());
  coder(record);
}

struct Kind {
  std::uint64_t code;
  std::string_view name;
  void (*parse)(Cursor&) = nullptr;
  FieldKind rest = data;
};

// By tag.
constexpr std::array plain_kinds{
    Kind{20, "linked block", linked_block},
    Kind{30, "library version", library_version, reserved},
    Kind{40, "compressed data"},
    Kind{61, "chunk"},
    Kind{100, "file label", nullptr, text},
    Kind{101, "file description", nullptr, text},
    Kind{104, "label", annotated_object, text},
    Kind{105, "description", annotated_object, text},
    Kind{106, "number type", number_type},
    Kind{200, "8-bit image's dimensions", old_image_dimensions},
    Kind{201, "palette"},
    Kind{300, "image's dimensions", image_dimensions},
    Kind{301, "palette"},
    Kind{302, "image"},
    Kind{303, "compressed image"},
    Kind{306, "image's group", members},
    Kind{307, "palette's dimensions", image_dimensions},
    Kind{700, "dataset's group", members},
    Kind{701, "dataset's dimensions", dataset_dimensions},
    Kind{702, "dataset"},
    Kind{703, "dataset's scales"},
    Kind{704, "dataset's labels", nullptr, text},
    Kind{705, "dataset's units", nullptr, text},
    Kind{706, "dataset's formats", nullptr, text},
    Kind{708, "dataset's coordinate system", nullptr, text},
    Kind{710, "dataset's link", members},
    Kind{720, "dataset's group", members},
    Kind{1962, "Vdata header", vdata_header},
    Kind{1963, "Vdata"},
    Kind{1965, "Vgroup", vgroup},
};

// By the first field of an element whose tag marks it as special.
constexpr std::array special_kinds{
    Kind{1, "linked blocks' header", linked_header},
    Kind{2, "external header", external_header},
    Kind{3, "compression header", compressed_header},
    Kind{5, "chunking header", chunked_header},
};

Kind find(std::span<const Kind> kinds, std::uint64_t wanted) {
  const auto found = std::find_if(kinds.begin(), kinds.end(),
                                  [&](const Kind& kind) { return kind.code == wanted; });
  return found == kinds.end() ? Kind{wanted, "element"} : *found;
}

}  // namespace

void map_record(MapDraft& draft, const Element& element) {
  const bool is_special =
      (element.tag & 0xc000) == 0x4000 && element.offset + 2 <= draft.file.size();
  const Kind kind = is_special ? find(special_kinds, draft.map.get(draft.file, {element.offset, 2}))
                               : find(plain_kinds, element.tag);
  Cursor record{draft, kind.name, element.offset, element.size};
  if (is_special) record.field("storage", code, 2);
  if (kind.parse != nullptr) kind.parse(record);
  record.field(kind.rest == text ? "text" : "values", kind.rest, record.remaining());
}

}  // namespace scifuzz::hdf4
