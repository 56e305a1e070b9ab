// Object headers: their chunks, the frame around each message, and which messages go together.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

using Messages = std::uint64_t;

constexpr Messages set_of(std::initializer_list<Message> types) {
  Messages set = 0;
  for (const Message type : types) set |= 1ULL << static_cast<unsigned>(type);
  return set;
}

bool is_among(const Stated& type, Messages set) {
  return type.value < 64 && (set >> type.value & 1) != 0;
}

using enum Message;
constexpr Messages repeatable = set_of({nil, link, attribute, continuation, bogus});
constexpr Messages shareable =
    set_of({dataspace, datatype, old_fill_value, fill_value, filter_pipeline, attribute});
constexpr Messages of_the_file =
    set_of({shared_message_table, btree_k_values, driver_info, file_space_info, cache_image});
constexpr Messages of_a_dataset =
    set_of({dataspace, old_fill_value, fill_value, external_files, layout});
constexpr Messages of_a_group = set_of({link_info, link, group_info, symbol_table});

enum Flag : std::uint64_t {
  is_shared = 0x02,
  is_not_to_be_shared = 0x04,
  fails_for_writing = 0x08,
  is_marked_if_unknown = 0x10,
  was_unknown = 0x20,
  is_shareable = 0x40,
};

}  // namespace

void Parser::follow_object(const Address& at, std::uint64_t links) {
  if (!at) return;
  const auto [entry, is_new] = model_.objects.try_emplace(at.at);
  entry->second.links_found += links;
  if (!is_new) return;
  entry->second.address = at;
  unread_.push_back(&entry->second);
}

void Parser::object_header(Object& object) {
  const std::string_view start =
      as_text(draft_.file).substr(std::min(place_of(object.address.at), draft_.file.size()), 4);
  const bool is_new = start == "OHDR";
  draft_.subject = object.address.at;
  object.is_checksummed = is_new;
  if (!draft_.require_that("object.header"_rule, is_new || start.starts_with('\1'),
                           object.address.field, "an object header's"))
    return;
  const std::uint64_t errors = draft_.errors();
  Header header{.object = object, .version = is_new ? 2U : 1U};
  Cursor first = open("object header", object.address);
  Stated stated_messages;
  if (is_new) {
    first.signature("OHDR");
    version_field(first, 2, 2);
    const std::uint64_t bits = flags_field(first, 0x3f);
    header.tracks_order = (bits & 0x04) != 0;
    draft_.require_that("order.tracked"_rule, (bits & 0x0c) != 0x08, first.last(),
                        "flags that track what they index", bits & ~0x08ULL);
    if ((bits & 0x20) != 0) {
      for (const char* name : {"access time", "modification time", "change time", "birth time"})
        first.field(name, number, 4);
    }
    if ((bits & 0x10) != 0) {
      const Stated most = first.stated("most compact attributes", count, 2);
      draft_.require_within("object.attribute_limits"_rule, {},
                            first.stated("fewest dense attributes", count, 2), most);
    }
    header.chunk_size = first.stated("chunk size", size, 1U << (bits & 3));
  } else {
    first.field("version", version, 1);
    first.field("reserved", reserved, 1);
    stated_messages = first.stated("messages", count, 2);
    object.links_stated = first.stated("reference count", count, 4);
    header.chunk_size = first.stated("chunk size", size, 4);
    first.field("reserved", reserved, 4);
  }
  first.tag_structure(Part::object_header);
  messages(first, header.chunk_size.value, header);
  object.is_whole = claim(first, object.address, 0, header.chunk_size);

  for (; !header.continuations.empty(); header.continuations.pop_front()) {
    const Address at = header.continuations.front().first;
    header.chunk_size = header.continuations.front().second;
    Cursor next = open("object header continuation", at);
    if (is_new) next.signature("OCHK");
    stop_unless(draft_.require("message.size"_rule, header.chunk_size, 8, unlimited), next);
    messages(next, header.chunk_size.value - (is_new ? 8 : 0), header);
    object.is_whole = claim(next, at, 0, header.chunk_size) && object.is_whole;
  }
  if (draft_.checks_rules() && object.is_whole) {
    if (draft_.errors() == errors)
      draft_.require("object.messages"_rule, stated_messages,
                     std::min<std::uint64_t>(header.message_types.size(), 0xffff));
    check_kind(header);
  }

  if (header.symbol_tree) symbol_table(header);
  for (const Dense& dense : header.dense) dense_storage(dense, header);
  draft_.require_distinct("name.unique"_rule, std::move(header.link_names));
  std::vector<Stated> names;
  names.reserve(object.attributes.size());
  for (const Content* own : object.attributes) names.push_back(own->name);
  draft_.require_distinct("name.unique"_rule, std::move(names));
}

void Parser::messages(Cursor& chunk, std::uint64_t bytes, Header& header) {
  const bool is_new = header.version == 2;
  const std::uint64_t frame_size = !is_new ? 8 : header.tracks_order ? 6 : 4;
  if (chunk) {
    stop_unless(draft_.require("structure.within_file"_rule, header.chunk_size, 0,
                               chunk.remaining() + (header.chunk_size.value - bytes)),
                chunk);
  }
  const std::uint64_t end = chunk.position() + std::min(bytes, chunk.remaining());
  std::uint64_t at = chunk.position();
  while (chunk && end - at >= frame_size) {
    const auto type = static_cast<Message>(draft_.map.get(draft_.file, {at, is_new ? 1U : 2U}));
    Cursor frame{draft_, message_name(type), at, end - at};
    frame.field("message type", code, is_new ? 1 : 2);
    const Stated type_field = frame.tag(Part::message_type);
    frame.field("message size", size, 2);
    const Stated body_size = frame.tag(Part::message_size);
    const bool is_framed =
        draft_.require("message.size"_rule, body_size, 0, end - at - frame_size) &&
        draft_.require_that("message.size"_rule, is_new || body_size.value % 8 == 0, body_size,
                            "a multiple of 8", body_size.value / 8 * 8);
    stop_unless(is_framed, frame);
    const Stated bits = frame.stated("message flags", flags, 1);
    if (!is_new) frame.field("reserved", reserved, 3);
    if (header.tracks_order) frame.field("creation order", number, 2);

    Cursor body = frame.part(body_size.value);
    stop_unless(!frame || check_frame(header, type_field, bits), body);
    if ((bits.value & is_shared) == 0) {
      message(body, type, header);
    } else if (type != Message::nil) {
      adopt(header, type, shared_content(body, type));
    }
    if (body_size.value > frame.remaining()) frame.stop();
    frame.skip(body_size.value);
    if (!frame) break;
    if (!is_new && type == Message::nil && body_size.value == 0) ++header.object.blank_messages;
    if (type == Message::nil && draft_.lists_fields())
      draft_.map.fillers.push_back({frame.so_far(), header.chunk_size});
    at = frame.position();
    if (type != Message::nil && draft_.lists_fields())
      frame.set_removal({{type_field, {bits.offset, at - bits.offset}}});
  }
  if (chunk && !is_new && end - at < frame_size && bytes <= chunk.remaining())
    draft_.require("message.size"_rule, header.chunk_size, bytes - (end - at));
  if (bytes > chunk.remaining()) chunk.stop();
  chunk.skip(bytes);
  if (is_new) chunk.checksum(lookup3);
}

// Returns whether the message's body means anything here.
bool Parser::check_frame(Header& header, const Stated& type, const Stated& bits) {
  if (draft_.checks_rules()) header.message_types.push_back(type);
  if (Message{type.value} > Message::cache_image || Message{type.value} == Message::bogus) {
    draft_.leave_unchecked("it has a message of an unknown type");
    return false;
  }
  if (Message{type.value} == Message::nil) return true;
  const auto has = [&](std::uint64_t flag) { return (bits.value & flag) != 0; };
  const bool flags_agree =
      !(has(is_shared) && has(is_not_to_be_shared)) &&
      !(has(was_unknown) && (has(fails_for_writing) || !has(is_marked_if_unknown))) &&
      (is_among(type, shareable) || !has(is_shared | is_shareable));
  const bool is_extension = header.object.address.at == extension_.at;
  const bool is_first = !header.object.messages[type.value] || is_among(type, repeatable);
  header.object.messages.set(type.value);
  return draft_.require_that("message.flags"_rule, flags_agree, bits, "flags that agree",
                             bits.value & 1) &&
         draft_.require_that("message.once"_rule, is_first, type, "one that the header lacks", 0) &&
         draft_.require_that(
             "message.place"_rule,
             !is_among(type, is_extension ? of_a_dataset | set_of({Message::link}) : of_the_file),
             type, is_extension ? "a message about the file" : "a message about an object", 0);
}

void Parser::check_kind(const Header& header) {
  const Object& object = header.object;
  if (object.address.at == extension_.at) return;
  const bool is_a_group = object.is_a_group() && !object.has(Message::layout);
  const bool is_a_dataset =
      !is_a_group && (object.has(Message::layout) || object.has(Message::dataspace));
  const auto require = [&](Message needed, std::string_view wanted) {
    if (draft_.require_that("object.kind"_rule, object.has(needed), object.address.field, wanted))
      return true;
    // Any message that it can do without may be that one under a wrong type.
    for (const Stated& type : header.message_types) {
      const auto code = static_cast<std::uint64_t>(needed);
      if (!is_among(type, set_of({Message::dataspace, Message::datatype, Message::layout,
                                  Message::continuation})))
        draft_.blame_too(type, code, code);
    }
    return false;
  };
  const bool is_complete =
      is_a_group
          ? object.has(Message::symbol_table) ||
                require(Message::group_info, "a group with its group info message")
          : require(Message::datatype, "an object with a datatype or with links") &&
                (!is_a_dataset || (require(Message::dataspace, "a dataset with a dataspace") &&
                                   require(Message::layout, "a dataset with a layout")));
  const Messages foreign = is_a_dataset  ? of_a_group
                           : !is_a_group ? of_a_group | of_a_dataset
                           : object.has(Message::link_info)
                               ? of_a_dataset | set_of({Message::datatype})
                               : of_a_dataset | set_of({Message::datatype, Message::link});
  for (const Stated& type : header.message_types) {
    draft_.require_that("message.place"_rule, !is_complete || !is_among(type, foreign), type,
                        "a message of this kind of object", 0);
  }
}

}  // namespace scifuzz::hdf5::map
