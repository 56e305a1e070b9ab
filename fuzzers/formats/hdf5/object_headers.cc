// Object headers: their chunks, and the frame around each message.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {

void Parser::follow_object(Address at) {
  if (at < draft_.file.size()) later([this, at] { object_header(place_of(at)); });
}

void Parser::object_header(Address at) {
  if (at >= draft_.file.size()) return;
  const bool is_new = as_text(draft_.file).substr(at).starts_with("OHDR");
  if (!is_new && draft_.file[at] != 1) return;
  Header header{.version = is_new ? 2U : 1U, .place = at};
  Cursor first = open("object header", at, is_new ? "OHDR" : "");
  std::uint64_t bytes = 0;
  if (is_new) {
    const std::uint64_t bits = first.field("flags", flags, 1);
    header.tracks_order = (bits & 0x04) != 0;
    if ((bits & 0x20) != 0) {
      for (const char* name : {"access time", "modification time", "change time", "birth time"}) {
        first.field(name, number, 4);
      }
    }
    if ((bits & 0x10) != 0) {
      first.field("most compact attributes", count, 2);
      first.field("fewest dense attributes", count, 2);
    }
    bytes = first.field("chunk size", size, 1U << (bits & 3));
    header.chunk_size_field = first.last();
  } else {
    first.field("version", version, 1);
    first.field("reserved", reserved, 1);
    first.field("messages", count, 2);
    first.field("reference count", count, 4);
    bytes = first.field("chunk size", size, 4);
    header.chunk_size_field = first.last();
    first.field("reserved", reserved, 4);
  }
  messages(first, bytes, header);

  for (; !header.continuations.empty(); header.continuations.pop_front()) {
    const Range range = header.continuations.front().first;
    header.chunk_size_field = header.continuations.front().second;
    Cursor next = open("object header continuation", range.offset);
    if (is_new) next.signature("OCHK");
    messages(next, is_new ? range.size - 8 : range.size, header);
  }
  header.description.check(draft_);
}

void Parser::messages(Cursor& chunk, std::uint64_t bytes, Header& header) {
  const bool is_new = header.version == 2;
  const std::uint64_t frame_size = !is_new ? 8 : header.tracks_order ? 6 : 4;
  const std::uint64_t begin = chunk.position();
  const std::uint64_t end = begin + std::min(bytes, chunk.remaining());
  for (std::uint64_t at = begin; chunk && end - at >= frame_size;) {
    const auto type = static_cast<Message>(draft_.map.get(draft_.file, {at, is_new ? 1U : 2U}));
    Cursor frame{draft_, message_name(type), at, end - at};
    frame.field("message type", code, is_new ? 1 : 2);
    const Range type_field = frame.last();
    header.description.message_types.push_back(frame.last());
    const std::uint64_t body_size =
        frame.bounded("message size", size, 2, 0, end - at - frame_size);
    const std::uint64_t flags_offset = frame.position();
    const bool is_shared = (frame.field("message flags", flags, 1) & 0x02) != 0;
    if (!is_new) frame.field("reserved", reserved, 3);
    if (header.tracks_order) frame.field("creation order", number, 2);

    Cursor body = frame.part(body_size);
    if (is_shared) {
      shared_message(body, type, header);
    } else {
      message(body, type, header);
    }
    frame.skip(body_size);
    if (!frame) break;
    if (type == Message::nil)
      draft_.map.fillers.push_back({{at, frame.position() - at}, header.chunk_size_field});
    at = frame.position();
    if (type != Message::nil) frame.set_removal({{type_field, {flags_offset, at - flags_offset}}});
  }
  chunk.skip(bytes);
  if (is_new) chunk.checksum(lookup3);
}

}  // namespace scifuzz::hdf5::map
