#include "formats/hdf4/records.h"

#include <array>

#include "formats/hdf4/rules.h"

namespace scifuzz::hdf4 {
namespace {

using enum FieldKind;

constexpr std::uint64_t highest_rank = 32;
constexpr std::uint64_t largest_size = 0x7fffffff;
constexpr Sizes name_sizes = around({1, 64, 128, 256});
constexpr Sizes list_sizes = around({1, highest_rank, 64});

// Zero for what is no type. Its upper bits give the byte order.
std::uint64_t size_of_type(std::uint64_t code) {
  switch (code & ~0x7000ULL) {
    case 3:
    case 4:
    case 20:
    case 21: return 1;
    case 22:
    case 23: return 2;
    case 5:
    case 24:
    case 25: return 4;
    case 6:
    case 26:
    case 27: return 8;
    default: return 0;
  }
}

// Returns it with the size of that type as its value.
Stated type_field(Cursor& cursor, std::string_view name, std::uint64_t bytes) {
  Stated type = cursor.stated(name, code, bytes);
  cursor.draft().require_that("type.code"_rule, size_of_type(type.value) != 0, type,
                              "a defined type", 21);
  type.value = size_of_type(type.value);
  return type;
}

Stated amount(Cursor& cursor, std::string_view name, FieldKind kind) {
  cursor.bounded("number.negative"_rule, name, kind, 4, 0, largest_size);
  return cursor.last();
}

Link link(Cursor& cursor, std::string_view tag, std::string_view reference) {
  return {cursor.stated(tag, code, 2), cursor.stated(reference, number, 2)};
}

Stated counted_text(Cursor& cursor, std::string_view length_name, std::string_view name,
                    std::uint64_t longest = unlimited, Stated* length = nullptr) {
  cursor.bounded("set.name"_rule, length_name, size, 2, 0, longest);
  if (length != nullptr) *length = cursor.last();
  return cursor.measured(Stated{cursor.resizable(name_sizes)}, name, text);
}

std::vector<Stated> list_of(Cursor& cursor, const Stated& entries, std::string_view name,
                            FieldKind kind) {
  std::vector<Stated> list;
  cursor.counted(entries, 2);
  while (list.size() < entries.value && cursor) list.push_back(cursor.stated(name, kind, 2));
  return list;
}

// Both kinds of header end in five bytes, of which the first two say how to read the rest. Returns
// that version.
std::uint64_t ending(Cursor& cursor, Record& record, bool names_a_field) {
  constexpr std::uint64_t last_bytes = 5;
  MapDraft& draft = cursor.draft();
  if (cursor.remaining() >= last_bytes + 4 && cursor.field("flags", flags, 4) % 2 != 0) {
    const std::uint64_t unit = names_a_field ? 8 : 4;
    const Stated attributes = cursor.stated("attributes", count, 4);
    if (!draft.require("element.fits"_rule, attributes, 0, cursor.remaining() / unit))
      cursor.stop();
    cursor.counted(attributes, unit);
    while (record.attributes.size() < attributes.value && cursor) {
      if (names_a_field && cursor.field("attribute's field", number, 4) != 0xffffffff)
        draft.require("vdata.fields"_rule, cursor.last(), 0, record.count.value - 1);
      record.attributes.push_back(link(cursor, "attribute tag", "attribute reference"));
    }
  }
  if (cursor.remaining() > last_bytes)
    cursor.field("values", data, cursor.remaining() - last_bytes);
  const std::uint64_t format = cursor.bounded("set.version"_rule, "version", version, 2, 2, 4);
  cursor.field("unused", reserved, 3);
  return format;
}

void vgroup(Cursor& cursor, Record& record) {
  cursor.field("members", count, 2);
  record.count = cursor.resizable(list_sizes);
  const std::vector<Stated> tags = list_of(cursor, record.count, "member tag", code);
  for (const Stated& reference : list_of(cursor, record.count, "member reference", number))
    record.members.push_back({tags[record.members.size()], reference});
  record.name = counted_text(cursor, "name length", "name", unlimited, &record.name_length);
  record.class_name = cursor.draft().text_of(counted_text(cursor, "class length", "class"));
  link(cursor, "extension tag", "extension reference");
  ending(cursor, record, false);
}

void vdata_header(Cursor& cursor, Record& record) {
  MapDraft& draft = cursor.draft();
  cursor.bounded("vdata.interlace"_rule, "interlace", code, 2, 0, 1);
  record.factors = {amount(cursor, "records", count), cursor.stated("record size", size, 2)};
  record.count = cursor.stated("fields", count, 2);
  if (!draft.require("vdata.fields"_rule, record.count, 0, 256) && !draft.lists_fields())
    return cursor.stop();
  record.field_types = list_of(cursor, record.count, "field type", code);
  const std::vector<Stated> sizes = list_of(cursor, record.count, "field size", size);
  const std::vector<Stated> offsets = list_of(cursor, record.count, "field offset", size);
  record.field_orders = list_of(cursor, record.count, "field order", count);
  for (std::uint64_t index = 0; index < record.count.value && cursor; ++index)
    counted_text(cursor, "field name length", "field name", 128);
  record.name = counted_text(cursor, "name length", "name", 64);
  record.class_name = draft.text_of(counted_text(cursor, "class length", "class", 64));
  link(cursor, "extension tag", "extension reference");
  const Stated first_version = cursor.stated("first version", version, 2);
  cursor.field("unused", reserved, 2);
  // Older libraries end it there, and version 2 has other codes for its types.
  const std::uint64_t format =
      cursor.remaining() < 5 ? first_version.value : ending(cursor, record, true);
  if (!cursor || !draft.require("set.version"_rule, first_version, 2, 4) || format < 3 ||
      format > 4 || !draft.require("set.version"_rule, first_version, format))
    return;
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    const Stated& type = record.field_types[index];
    const std::array factors{record.field_orders[index], Stated{{}, size_of_type(type.value)}};
    if (!draft.require_that("type.code"_rule, factors[1].value != 0, type, "a defined type", 21) ||
        !draft.require("vdata.field"_rule, factors[0], 1, unlimited) ||
        !draft.require("vdata.field"_rule, offsets[index], bytes))
      return;
    if (!draft.require_product("vdata.field"_rule, factors, sizes[index]))
      return draft.blame_too(type);
    bytes += sizes[index].value;
  }
  draft.require("vdata.record"_rule, record.factors[1], bytes);
}

void library_version(Cursor& cursor, Record& /*record*/) {
  for (const char* name : {"major", "minor", "release"}) cursor.field(name, version, 4);
}

void number_type(Cursor& cursor, Record& record) {
  cursor.field("version", version, 1);
  record.unit = type_field(cursor, "type", 1);
  const Stated bits = cursor.stated("bits", size, 1);
  if (record.unit.value != 0 &&
      !cursor.draft().require("type.bits"_rule, bits, 8 * record.unit.value))
    cursor.draft().blame_too(record.unit);
  cursor.field("byte order", code, 1);
}

void dataset_dimensions(Cursor& cursor, Record& record) {
  cursor.bounded("dataset.rank"_rule, "rank", rank, 2, 0, highest_rank);
  record.count = cursor.resizable(list_sizes);
  cursor.counted(record.count, 4);
  while (record.factors.size() < record.count.value && cursor)
    record.factors.push_back(amount(cursor, "extent", size));
  record.needs.push_back(link(cursor, "type tag", "type reference"));
  cursor.counted(record.count, 4);
  while (record.needs.size() <= record.count.value && cursor)
    record.needs.push_back(link(cursor, "type tag", "type reference"));
  for (const Link& type : record.needs)
    cursor.draft().require("link.needed"_rule, type.tag, number_type_tag);
}

void image_dimensions(Cursor& cursor, Record& record) {
  const Rule& rule = "image.shape"_rule;
  const auto factor = [&](std::string_view name, FieldKind kind, std::uint64_t bytes) {
    cursor.bounded(rule, name, kind, bytes, 1, bytes == 2 ? 0x7fff : largest_size);
    record.factors.push_back(cursor.last());
  };
  factor("width", size, 4);
  factor("height", size, 4);
  // Without a type, the values are bytes.
  if (const Link type = link(cursor, "type tag", "type reference"); type.tag.value > no_element) {
    cursor.draft().require("link.needed"_rule, type.tag, number_type_tag);
    record.needs.push_back(type);
  }
  factor("components", count, 2);
  cursor.draft().require_product(rule, record.factors, {{}, largest_size}, largest_size);
  cursor.bounded(rule, "interlace", code, 2, 0, 2);
  record.is_compressed =
      link(cursor, "compression tag", "compression reference").tag.value > no_element;
}

void old_image_dimensions(Cursor& cursor, Record& record) {
  for (const char* name : {"width", "height"}) {
    cursor.bounded("image.shape"_rule, name, size, 2, 1, unlimited);
    record.factors.push_back(cursor.last());
  }
}

void members(Cursor& cursor, Record& record) {
  while (cursor.remaining() >= 4)
    record.members.push_back(link(cursor, "member tag", "member reference"));
}

void annotated_object(Cursor& cursor, Record& /*record*/) {
  link(cursor, "object tag", "object reference");
}

// A table of block references and a block of data have one tag, and only the first is short.
void linked_block(Cursor& cursor, Record& /*record*/) {
  constexpr std::uint64_t longest_table = 2 + 2 * 8;
  if (cursor.remaining() > longest_table) return;
  while (cursor.remaining() >= 2) cursor.field("reference", number, 2);
}

void coder(Cursor& cursor) {
  enum Coder : std::uint64_t { n_bit = 2, skipping_huffman, deflate, szip, jpeg = 7 };
  const Rule& rule = "coder.settings"_rule;
  cursor.bounded(rule, "model", code, 2, 0, 0);
  switch (cursor.bounded(rule, "coder", code, 2, 0, szip)) {
    case n_bit: {
      const Stated type = type_field(cursor, "type", 4);
      cursor.field("extends the sign", flags, 2);
      cursor.field("fills with ones", flags, 2);
      const std::uint64_t first = cursor.bounded(rule, "first bit", size, 4, 0, 8 * type.value - 1);
      cursor.bounded(rule, "bits", size, 4, 1, first + 1);
      break;
    }
    case skipping_huffman:
      cursor.bounded(rule, "skip size", size, 4, 1, largest_size);
      cursor.field("unused", reserved, 4);
      break;
    case deflate: cursor.bounded(rule, "level", number, 2, 0, 9); break;
    case szip:
      for (const char* name : {"pixels", "pixels in a line", "options"})
        cursor.field(name, size, 4);
      cursor.field("bits in a pixel", size, 1);
      cursor.field("pixels in a block", size, 1);
      break;
    default: break;
  }
}

void linked_header(Cursor& cursor, Record& record) {
  record.length = amount(cursor, "length", size);
  cursor.bounded("linked.sizes"_rule, "block length", size, 4, 1, largest_size);
  record.block_length = cursor.last();
  cursor.bounded("linked.sizes"_rule, "blocks in a table", count, 4, 1, largest_size);
  record.count = cursor.last();
  record.needs = {{{{}, linked_tag}, cursor.stated("table reference", number, 2)}};
}

void external_header(Cursor& cursor, Record& record) {
  record.length = cursor.stated("length", size, 4);
  amount(cursor, "offset", number);
  cursor.field("name length", size, 4);
  cursor.measured(Stated{cursor.resizable(name_sizes)}, "name", text);
}

void compressed_header(Cursor& cursor, Record& record) {
  cursor.field("version", version, 2);
  record.length = amount(cursor, "length", size);
  const Stated data_reference = cursor.stated("data reference", number, 2);
  if (record.length.value != 0) record.needs = {{{{}, compressed_tag}, data_reference}};
  coder(cursor);
}

void chunked_header(Cursor& cursor, Record& record) {
  MapDraft& draft = cursor.draft();
  const Rule& rule = "chunk.sizes"_rule;
  const std::uint64_t errors = draft.errors();
  const Stated header_length = cursor.stated("header length", size, 4);
  cursor.field("version", version, 1);
  const Stated bits = cursor.stated("flags", flags, 4);
  const Stated elements = amount(cursor, "elements", count);
  const Stated chunk_elements = amount(cursor, "elements in a chunk", count);
  cursor.bounded(rule, "element size", size, 4, 1, largest_size);
  record.unit = cursor.last();
  record.needs = {link(cursor, "table tag", "table reference")};
  draft.require("link.needed"_rule, record.needs[0].tag, vdata_header_tag);
  cursor.field("unused", reserved, 4);
  cursor.bounded("chunk.shape"_rule, "rank", rank, 4, 1, highest_rank);
  record.count = cursor.last();
  if (draft.errors() != errors && !draft.lists_fields()) return cursor.stop();
  std::vector<Stated> chunk;
  while (chunk.size() < record.count.value && cursor) {
    cursor.field("dimension flags", flags, 4);
    record.factors.push_back(amount(cursor, "extent", size));
    cursor.bounded("chunk.shape"_rule, "chunk extent", size, 4, 1, largest_size);
    chunk.push_back(cursor.last());
  }
  const Stated fill = cursor.stated("fill value length", size, 4);
  cursor.measured(fill, "fill value", data);
  if (cursor && draft.errors() == errors && chunk.size() <= highest_rank) {
    draft.require(rule, header_length, cursor.position() - header_length.end());
    draft.require_product(rule, chunk, chunk_elements);
    draft.require_product(rule, record.factors, elements);
    draft.require_equal(rule, fill, record.unit);
    record.length = {elements, elements.value * record.unit.value, elements.structure,
                     elements.name};
    record.block_length = {chunk_elements, chunk_elements.value * record.unit.value};
  }
  if ((bits.value & 0xff) != compressed) return;
  cursor.bounded("special.kind"_rule, "storage of the chunks", code, 2, compressed, compressed);
  cursor.bounded("element.fits"_rule, "coder length", size, 4, 4, cursor.remaining() - 4);
  cursor.limit_to(cursor.last().value);
  coder(cursor);
}

struct Kind {
  std::uint64_t code;
  std::string_view name;
  void (*parse)(Cursor&, Record&) = nullptr;
  FieldKind rest = data;
  std::uint64_t longest = unlimited;
};

// By tag.
constexpr std::array plain_kinds{
    Kind{linked_tag, "linked block", linked_block},
    Kind{30, "library version", library_version, reserved, 92},
    Kind{compressed_tag, "compressed data"},
    Kind{chunk_tag, "chunk"},
    Kind{100, "file label", nullptr, text},
    Kind{101, "file description", nullptr, text},
    Kind{104, "label", annotated_object, text},
    Kind{105, "description", annotated_object, text},
    Kind{number_type_tag, "number type", number_type, data, 4},
    Kind{old_image_dimensions_tag, "8-bit image's dimensions", old_image_dimensions, data, 4},
    Kind{201, "palette", nullptr, data, 768},
    Kind{image_dimensions_tag, "image's dimensions", image_dimensions, data, 20},
    Kind{palette_tag, "palette"},
    Kind{image_tag, "image"},
    Kind{303, "compressed image"},
    Kind{image_group_tag, "image's group", members},
    Kind{palette_dimensions_tag, "palette's dimensions", image_dimensions, data, 20},
    Kind{old_dataset_group_tag, "dataset's group", members},
    Kind{dataset_dimensions_tag, "dataset's dimensions", dataset_dimensions},
    Kind{dataset_tag, "dataset"},
    Kind{703, "dataset's scales"},
    Kind{704, "dataset's labels", nullptr, text},
    Kind{705, "dataset's units", nullptr, text},
    Kind{706, "dataset's formats", nullptr, text},
    Kind{708, "dataset's coordinate system", nullptr, text},
    Kind{710, "dataset's link", members, data, 8},
    Kind{dataset_group_tag, "dataset's group", members},
    Kind{vdata_header_tag, "Vdata header", vdata_header},
    Kind{vdata_tag, "Vdata"},
    Kind{vgroup_tag, "Vgroup", vgroup},
};

// By the first field of an element whose tag marks it as special.
constexpr std::array special_kinds{
    Kind{linked, "linked blocks' header", linked_header},
    Kind{external, "external header", external_header},
    Kind{compressed, "compression header", compressed_header},
    Kind{chunked, "chunking header", chunked_header},
};

Kind find(std::span<const Kind> kinds, std::uint64_t wanted) {
  const auto found = std::find_if(kinds.begin(), kinds.end(),
                                  [&](const Kind& kind) { return kind.code == wanted; });
  return found == kinds.end() ? Kind{wanted, "element"} : *found;
}

}  // namespace

void map_record(MapDraft& draft, Element& element) {
  const Range& place = element.place;
  const bool is_special = element.is_special() && place.offset + 2 <= draft.file.size();
  const Kind kind = is_special ? find(special_kinds, draft.map.get(draft.file, {place.offset, 2}))
                               : find(plain_kinds, element.tag.value);
  const std::uint64_t errors = draft.errors();
  Cursor cursor{draft, kind.name, place.offset, place.size, element.length};
  Record record;
  if (is_special) {
    record.special = static_cast<Special>(cursor.field("storage", code, 2) & 7);
    draft.require_that("special.kind"_rule, kind.parse != nullptr, cursor.last(), "1, 2, 3 or 5");
    if (find(plain_kinds, element.base_tag()).parse != nullptr && element.base_tag() != linked_tag)
      draft.leave_unchecked("it has a record that is stored as a special element");
  }
  draft.require("element.length"_rule, element.length, 0, kind.longest);
  if (kind.parse != nullptr) kind.parse(cursor, record);
  cursor.field(kind.rest == text ? "text" : "values", kind.rest, cursor.remaining());
  const bool is_encoded = element.tag.value == compressed_tag || element.tag.value == 303 ||
                          element.tag.value == 203 || element.tag.value == 204;
  if (is_encoded && cursor.last() && draft.lists_fields())
    draft.map.encoded.push_back(cursor.last());
  if (kind.parse != nullptr && draft.checks_rules() && draft.errors() == errors && cursor)
    element.record = std::make_shared<Record>(std::move(record));
}

}  // namespace scifuzz::hdf4
