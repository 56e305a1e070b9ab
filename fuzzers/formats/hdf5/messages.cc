// The bodies of header messages, but for datatypes and those on a dataset's storage.
#include <array>

#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

std::string_view Parser::message_name(Message type) {
  constexpr std::array<std::string_view, 25> names{"NIL message",
                                                   "dataspace message",
                                                   "link info message",
                                                   "datatype message",
                                                   "old fill value message",
                                                   "fill value message",
                                                   "link message",
                                                   "external files message",
                                                   "layout message",
                                                   "bogus message",
                                                   "group info message",
                                                   "filter pipeline message",
                                                   "attribute message",
                                                   "comment message",
                                                   "old modification time message",
                                                   "shared message table message",
                                                   "continuation message",
                                                   "symbol table message",
                                                   "modification time message",
                                                   "B-tree K values message",
                                                   "driver info message",
                                                   "attribute info message",
                                                   "reference count message",
                                                   "file space info message",
                                                   "cache image message"};
  const auto index = static_cast<std::uint64_t>(type);
  return index < names.size() ? names[index] : "unknown message";
}

void Parser::message(Cursor& body, Message type, Header& header) {
  Description& description = header.description;
  switch (type) {
    case Message::dataspace: return dataspace(body, description);
    case Message::datatype: description.element_size = datatype(body); return;
    case Message::fill_value: return fill_value(body, description);
    case Message::link: return link(body);
    case Message::external_files: return external_files(body);
    case Message::layout: return layout(body, header);
    case Message::filter_pipeline: return filter_pipeline(body, *header.chunking);
    case Message::attribute: return attribute(body);
    case Message::link_info: return dense_storage(body, Message::link);
    case Message::attribute_info: return dense_storage(body, Message::attribute);
    case Message::symbol_table: return symbol_table(body);
    case Message::comment:
    case Message::old_modification_time: body.field("text", text, body.remaining()); return;
    case Message::old_fill_value: body.field("value", data, body.field("size", size, 4)); return;
    case Message::continuation: {
      const Address at = address(body, "address");
      const Range chunk{at, length(body, "size")};
      header.continuations.emplace_back(chunk, body.last());
      return;
    }
    case Message::group_info: {
      body.field("version", version, 1);
      const std::uint64_t bits = body.field("flags", flags, 1);
      body.field("most compact links", count, 2 * (bits & 1));
      body.field("fewest dense links", count, 2 * (bits & 1));
      body.field("expected links", count, bits & 2);
      body.field("expected name length", size, bits & 2);
      return;
    }
    case Message::modification_time:
      body.field("version", version, 1);
      body.field("reserved", reserved, 3);
      body.field("time", number, 4);
      return;
    case Message::reference_count:
      body.field("version", version, 1);
      body.field("reference count", count, 4);
      return;
    default: return file_message(body, type);
  }
}

// Those of the superblock's extension.
void Parser::file_message(Cursor& body, Message type) {
  if (type == Message::nil || type == Message::bogus || type > Message::cache_image) return;
  const std::uint64_t format = body.field("version", version, 1);
  if (type == Message::shared_message_table) {
    const Address at = address(body, "table address");
    shared_message_table(at, body.field("indexes", count, 1));
  } else if (type == Message::btree_k_values) {
    for (const char* name : {"chunk index K", "group internal K", "group leaf K"}) {
      body.field(name, count, 2);
    }
  } else if (type == Message::driver_info) {
    body.field("driver", text, 8);
    body.field("information", data, body.field("size", size, 2));
  } else if (type == Message::cache_image) {
    const Address at = address(body, "image address");
    cache_image(at, length(body, "image size"));
  } else if (type == Message::file_space_info) {
    body.field("strategy", code, 1);
    if (format > 0) body.field("persistent", flags, 1);
    length(body, "smallest section");
    if (format > 0) {
      length(body, "page size");
      body.field("page end threshold", size, 2);
      body.field("end of allocation", size, offset_size_);
    }
    while (body.remaining() >= offset_size_) free_space(address(body, "manager address"));
  }
}

void Parser::shared_message(Cursor& body, Message type, Header& header) {
  const std::uint64_t format = body.field("shared version", version, 1);
  const bool in_heap = body.field("shared type", code, 1) == 1 && format >= 2;
  if (format == 1) body.field("reserved", reserved, 6 + length_size_);
  if (!in_heap) return follow_object(address(body, "shared address"));
  const FractalHeap* heap = nullptr;
  const auto bit = static_cast<std::uint64_t>(type);
  for (const auto& [types, candidate] : shared_heaps_) {
    if (bit < 16 && (types >> bit & 1) != 0) heap = candidate.get();
  }
  heap_id(body, 8, heap, type, header);
}

void Parser::dataspace(Cursor& body, Description& description) {
  constexpr std::uint64_t null_class = 2;
  const std::uint64_t format = body.bounded("version", version, 1, 1, 2);
  const std::uint64_t dimensions = body.bounded("rank", rank, 1, 0, highest_rank);
  description.rank = body.last();
  const bool has_limits = (body.bounded("flags", flags, 1, 0, 3) & 1) != 0;
  bool is_null = false;
  if (format >= 2) {
    is_null = body.bounded("class", code, 1, dimensions == 0 ? 0 : 1, dimensions == 0 ? 2 : 1) ==
              null_class;
  } else {
    body.field("reserved", reserved, 5);
  }
  std::vector<Stated> extents;
  while (extents.size() < dimensions && body)
    extents.push_back(body.stated("extent", size, length_size_));
  for (std::uint64_t axis = 0; has_limits && axis < dimensions && body; ++axis) {
    draft_.require_within({}, extents[axis], body.stated("maximum extent", size, length_size_));
  }
  if (body && !is_null) description.extents = std::move(extents);
}

void Parser::link(Cursor& body) {
  body.bounded("version", version, 1, 1, 1);
  const std::uint64_t bits = body.bounded("flags", flags, 1, 0, 0x1f);
  const std::uint64_t kind = (bits & 0x08) != 0 ? body.field("link type", code, 1) : 0;
  if ((bits & 0x04) != 0) body.field("link creation order", number, 8);
  if ((bits & 0x10) != 0) body.field("character set", code, 1);
  body.field("name", text, body.field("name length", size, 1U << (bits & 3)));
  if (kind == 0) return follow_object(address(body, "object address"));
  body.field("value", text, body.field("value length", size, 2));
}

void Parser::attribute(Cursor& body) {
  // A message takes in a gap that is too small for another.
  constexpr std::uint64_t most_padding = 15;
  const std::uint64_t format = body.bounded("version", version, 1, 1, 3);
  const std::uint64_t shared = body.field("flags", flags, 1) & (format > 1 ? 3 : 0);
  const auto padded = [&](std::uint64_t bytes) {
    return format == 1 ? (bytes + 7) / 8 * 8 : bytes;
  };
  const Stated name_size = body.stated("name size", size, 2);
  const std::uint64_t type_size = padded(body.field("datatype size", size, 2));
  const std::uint64_t space_size = padded(body.field("dataspace size", size, 2));
  if (format >= 3) body.field("character set", code, 1);
  const std::uint64_t terminated =
      as_text(draft_.file)
          .substr(body ? body.position() : 0, std::min(body.remaining(), kibibyte))
          .find('\0') +
      1;
  if (terminated != 0) draft_.require(name_size, terminated, padded(terminated));
  body.field("name", text, padded(name_size.value));

  Header own;
  const auto part = [&](std::string_view name, Message type, std::uint64_t bytes, bool is_shared) {
    Cursor cursor = body.nested(name, bytes);
    is_shared ? shared_message(cursor, type, own) : message(cursor, type, own);
    body.skip(bytes);
  };
  part("attribute datatype", Message::datatype, type_size, (shared & 1) != 0);
  part("attribute dataspace", Message::dataspace, space_size, (shared & 2) != 0);
  if (body) own.description.stored_size = Stated{{}, body.remaining()};
  own.description.check(draft_, most_padding);
  body.field("values", data, body.remaining());
}

// The link info and attribute info messages.
void Parser::dense_storage(Cursor& body, Message content) {
  body.field("version", version, 1);
  const std::uint64_t bits = body.field("flags", flags, 1);
  if ((bits & 1) != 0)
    body.field("highest creation order", number, content == Message::link ? 8 : 2);
  const Address heap_address = address(body, "heap address");
  const Address by_name = address(body, "name index address");
  const Address by_order = (bits & 2) != 0 ? address(body, "order index address") : nowhere;
  if (heap_address == nowhere) return;
  later([=, this] {
    const SharedHeap heap = fractal_heap(heap_address, content);
    btree2(by_name, heap);
    btree2(by_order, heap);
  });
}

}  // namespace scifuzz::hdf5::map
