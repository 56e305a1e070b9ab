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
  switch (type) {
    case Message::nil:
    case Message::bogus: return;
    case Message::external_files: return external_files(body, header.object);
    case Message::layout:
      header.object.storage.assign(1, {});
      layout(body, header.object.storage[0]);
      if (!body) header.object.storage.clear();
      return;
    case Message::link_info: return dense_info(body, Message::link, header);
    case Message::attribute_info: return dense_info(body, Message::attribute, header);
    case Message::symbol_table:
      header.symbol_tree = required_address(body, "B-tree address");
      header.symbol_heap = required_address(body, "heap address");
      return;
    case Message::comment:
    case Message::old_modification_time: {
      const Stated words = body.stated("text", text, body.remaining());
      const std::string_view letters = draft_.text_of(words);
      const bool is_time = type != Message::comment;
      draft_.require_that(
          "message.text"_rule,
          is_time ? letters.size() >= 14 && letters.find_first_not_of("0123456789") >= 14
                  : letters.find('\0') != letters.npos,
          words, is_time ? "14 digits" : "a terminator");
      return;
    }
    case Message::continuation: {
      const Address at = required_address(body, "address");
      header.continuations.emplace_back(at, body.stated("size", size, length_size_));
      return;
    }
    case Message::group_info: {
      version_field(body, 0, 0);
      const std::uint64_t bits = flags_field(body, 3);
      body.field("most compact links", count, 2 * (bits & 1));
      body.field("fewest dense links", count, 2 * (bits & 1));
      body.field("expected links", count, bits & 2);
      body.field("expected name length", size, bits & 2);
      return;
    }
    case Message::modification_time:
      version_field(body, 1, 1);
      body.field("reserved", reserved, 3);
      body.field("time", number, 4);
      return;
    case Message::reference_count:
      version_field(body, 0, 0);
      header.object.links_stated = body.stated("reference count", count, 4);
      return;
    case Message::shared_message_table:
    case Message::btree_k_values:
    case Message::driver_info:
    case Message::file_space_info:
    case Message::cache_image: return file_message(body, type);
    default: return adopt(header, type, content_of(body, type));
  }
}

void Parser::adopt(Header& header, Message type, const Content* content) {
  if (content == nullptr) return;
  Object& object = header.object;
  switch (type) {
    case Message::dataspace: object.space = content->space; break;
    case Message::datatype: object.type = content->type; break;
    case Message::filter_pipeline: object.pipeline = content; break;
    case Message::link:
      follow_object(content->target, 1);
      if (draft_.checks_rules()) header.link_names.push_back(content->name);
      if (draft_.checks_rules()) object.hard_links.emplace(content->letters, content->target.at);
      break;
    case Message::attribute:
      if (draft_.checks_rules()) object.attributes.push_back(content);
      break;
    default: object.fill_values.push_back(content);
  }
}

const Content* Parser::content_of(Cursor& body, Message type) {
  Content content;
  switch (type) {
    case Message::dataspace: content.space = dataspace(body); break;
    case Message::datatype: content.type = datatype(body); break;
    case Message::old_fill_value:
    case Message::fill_value: fill_value(body, type, content); break;
    case Message::filter_pipeline: filter_pipeline(body, content); break;
    case Message::link: link(body, content); break;
    case Message::attribute: attribute(body, content); break;
    default: return nullptr;
  }
  if (!body) return nullptr;
  content.letters = draft_.text_of(content.name);
  const Content* kept = &contents_.emplace_back(std::move(content));
  if (type == Message::attribute && kept->space != nullptr && draft_.checks_rules())
    attributes_.emplace_back(kept, draft_.subject);
  return kept;
}

const Content* Parser::shared_content(Cursor& body, Message type) {
  constexpr std::uint64_t in_a_heap = 1;
  const std::uint64_t format = version_field(body, 1, 3, "shared version");
  const Stated way = body.stated("shared type", code, 1);
  if (format == 1) body.field("reserved", reserved, 6 + length_size_);
  if (way.value == in_a_heap && format >= 2) {
    const FractalHeap* heap = shared_heap(type);
    draft_.require_that("shared.target"_rule, heap != nullptr, way, "a kind that the file shares");
    return heap_id(body, 8, heap, type);
  }
  const Address at = required_address(body, "shared address");
  if (!draft_.require_that("shared.target"_rule, type == Message::datatype, way,
                           "1, since only a datatype is committed") ||
      !at)
    return nullptr;
  follow_object(at, 0);
  types_.emplace_back().committed = at;
  Content& content = contents_.emplace_back();
  content.type = &types_.back();
  return &content;
}

const Space* Parser::dataspace(Cursor& body) {
  constexpr std::uint64_t null_class = 2;
  static constexpr Sizes ranks = around({1, 4, highest_rank});
  static constexpr Sizes extents = around({1, 4, 16, 32, 1024});
  Space space;
  const std::uint64_t format = version_field(body, 1, 2);
  body.field("rank", rank, 1);
  space.rank = body.tag(Part::space_rank, &ranks);
  const std::uint64_t axes = space.rank.value;
  stop_unless(draft_.require("dataspace.rank"_rule, space.rank, 0, highest_rank), body);
  const bool has_limits = (flags_field(body, format == 1 ? 3 : 1) & 1) != 0;
  if (format >= 2) {
    space.class_field = body.stated("class", code, 1);
    space.is_null = space.class_field.value == null_class;
    if (!draft_.require("dataspace.class"_rule, space.class_field, axes == 0 ? 0 : 1,
                        axes == 0 ? null_class : 1) &&
        space.class_field.value <= null_class)
      draft_.blame_too(space.rank, 0, 0);
  } else {
    body.field("reserved", reserved, 5);
  }
  body.counted(space.rank, length_size_);
  while (space.extents.size() < axes && body) {
    body.field("extent", size, length_size_);
    space.extents.push_back(body.tag(Part::extent, &extents));
  }
  if (has_limits) body.counted(space.rank, length_size_);
  for (std::uint64_t axis = 0; has_limits && axis < axes && body; ++axis) {
    Stated& limit = space.limits.emplace_back(body.stated("maximum extent", size, length_size_));
    if (limit.value == all_ones(length_size_)) limit.value = unlimited;
    draft_.require_within("dataspace.maximum"_rule, {}, space.extents[axis], limit);
  }
  if (!body || axes > highest_rank) return nullptr;
  if (space.elements() > unlimited / 2) {
    const auto is_less = [](const Stated& one, const Stated& other) {
      return one.value < other.value;
    };
    draft_.require_that("dataspace.elements"_rule, false,
                        *std::max_element(space.extents.begin(), space.extents.end(), is_less),
                        "less", 1);
  }
  return &spaces_.emplace_back(std::move(space));
}

void Parser::link(Cursor& body, Content& content) {
  enum Kind : std::uint64_t { hard, soft, external = 64 };
  static constexpr Sizes name_sizes = around({1, 64, 256, 1024});
  static constexpr Sizes value_sizes = around({1, 256, 1024});
  version_field(body, 1, 1);
  const std::uint64_t bits = flags_field(body, 0x1f);
  const std::uint64_t kind = (bits & 0x08) != 0 ? body.field("link type", code, 1) : hard;
  draft_.require_that("link.kind"_rule, kind <= soft || kind >= external, body.last(),
                      "0, 1, or 64 and more", soft);
  if ((bits & 0x04) != 0) content.order = body.stated("link creation order", number, 8);
  if ((bits & 0x10) != 0) body.bounded("link.kind"_rule, "character set", code, 1, 0, 1);
  body.bounded("link.name"_rule, "name length", size, 1U << (bits & 3), 1, unlimited);
  content.name = body.measured(body.tag(Part::link_name_length, &name_sizes), "name", text);
  body.tag(Part::link_name);
  note_name(content.name);
  draft_.require_that("link.name"_rule,
                      draft_.text_of(content.name).find_first_of("/\0", 0, 2) == std::string::npos,
                      content.name, "no slash and no NUL");
  if (kind == hard) {
    content.target = required_address(body, "object address");
    body.tag(Part::object_address);
    return;
  }
  body.bounded("link.value"_rule, "value length", size, 2, kind > external ? 0 : 1, unlimited);
  const Stated value = body.measured(body.tag(Part::measure, &value_sizes), "value", text);
  const std::string_view letters = draft_.text_of(value);
  if (kind != external || !value) return;
  // A byte of version and flags comes first.
  draft_.require_that("link.value"_rule,
                      letters[0] == 0 && letters.back() == 0 &&
                          std::count(letters.begin(), letters.end(), '\0') >= 3,
                      value, "a zero, and two terminated names");
}

void Parser::attribute(Cursor& body, Content& content) {
  static constexpr Sizes name_sizes = around({2, 65, 257, 1025});
  const std::uint64_t format = version_field(body, 1, 3);
  const std::uint64_t shared = flags_field(body, format > 1 ? 3 : 0xff) & (format > 1 ? 3 : 0);
  const std::uint64_t alignment = format == 1 ? 8 : 1;
  body.field("name size", size, 2);
  const Stated name_size = body.tag(Part::attribute_name_size, &name_sizes);
  const Stated type_size = body.stated("datatype size", size, 2);
  const Stated space_size = body.stated("dataspace size", size, 2);
  if (format >= 3) body.bounded("datatype.properties"_rule, "character set", code, 1, 0, 1);
  if (draft_.checks_rules() && body) {
    const std::size_t letters =
        draft_.text_of({body.position(), std::min(body.remaining(), 64 * kibibyte)}).find('\0');
    const bool is_named = letters != 0 && letters != std::string_view::npos;
    stop_unless(is_named ? draft_.require("attribute.name"_rule, name_size, letters + 1,
                                          divide_up(letters + 1, alignment) * alignment)
                         : draft_.require_that("attribute.name"_rule, false, name_size,
                                               "that of a name with its terminator"),
                body);
  }
  content.name = body.measured(name_size, "name", text, 1, alignment);
  content.name.size = std::min(content.name.size, draft_.text_of(content.name).find('\0'));
  note_name(content.name);

  const auto part = [&](std::string_view name, Message type, const Stated& bytes, bool is_shared) {
    const std::uint64_t room = divide_up(bytes.value, alignment) * alignment;
    body.counted(bytes, 1, alignment);
    Cursor cursor = body.nested(name, room);
    stop_unless(room <= body.remaining(), cursor);
    const Content* own = is_shared ? shared_content(cursor, type) : content_of(cursor, type);
    body.skip(room);
    return own;
  };
  if (const Content* own =
          part("attribute datatype", Message::datatype, type_size, (shared & 1) != 0))
    content.type = own->type;
  if (const Content* own =
          part("attribute dataspace", Message::dataspace, space_size, (shared & 2) != 0))
    content.space = own->space;
  content.values = {body.position(), body.remaining()};
  body.field("values", data, body.remaining());
  body.tag(Part::values);
}

// The link info and attribute info messages.
void Parser::dense_info(Cursor& body, Message content, Header& header) {
  version_field(body, 0, 0);
  const std::uint64_t bits = flags_field(body, 3);
  Dense dense{content, body.last(), {}, {}, {}};
  draft_.require_that("order.tracked"_rule, (bits & 3) != 2, dense.flags,
                      "flags that track what they index", 0);
  if ((bits & 1) != 0) {
    body.bounded("order.tracked"_rule, "highest creation order", number,
                 content == Message::link ? 8 : 2, 0, unlimited / 2);
  }
  dense.heap = address(body, "heap address");
  const auto index = [&](std::string_view name) {
    return dense.heap ? required_address(body, name) : address(body, name);
  };
  dense.by_name = index("name index address");
  if ((bits & 2) != 0) dense.by_order = index("order index address");
  for (const Address& own : {dense.by_name, dense.by_order}) {
    draft_.require_that("dense.indexes"_rule, dense.heap || !own, own.field,
                        "none, since there is no heap", all_ones(offset_size_));
  }
  if (dense.heap) header.dense.push_back(dense);
}

}  // namespace scifuzz::hdf5::map
