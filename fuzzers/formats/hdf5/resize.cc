#include "formats/hdf5/resize.h"

#include <algorithm>
#include <array>

#include "formats/hdf5/bodies.h"
#include "formats/hdf5/frames.h"
#include "formats/hdf5/storage.h"

namespace scifuzz::hdf5::map {
namespace {

using Body = std::optional<Buffer>;

constexpr std::uint64_t largest_part = 0xffff;

// A field of one message, or of one part of an attribute, with offsets that count from there.
struct Spot {
  Buffer body;
  Range field;
  std::uint64_t old_value;
  std::uint64_t value;

  // Sets the field, and puts `content` in the place of `old`, which comes after it.
  Body replace(const Range& old, Bytes content) {
    if (saturating_add(old.offset, old.size) > body.size()) return {};
    FormatMap{}.set(body, field, value);
    const auto start = body.begin() + static_cast<std::ptrdiff_t>(old.offset);
    body.insert(body.erase(start, start + static_cast<std::ptrdiff_t>(old.size)), content.begin(),
                content.end());
    return body;
  }

  // For a field that counts the items from `start` on.
  Body repeat_items(std::uint64_t start, std::uint64_t item_size) {
    const Range old{start, saturating_multiply(old_value, item_size)};
    if (saturating_add(start, old.size) > body.size()) return {};
    return replace(old, repeated(Bytes{body}.subspan(start, old.size), value * item_size));
  }
};

Body new_rank(Spot& spot) {
  std::optional<Dataspace> space = Dataspace::from(spot.body);
  if (!space) return {};
  space->set_rank(spot.value);
  return space->encode();
}

Body new_extent(Spot& spot) {
  std::optional<Dataspace> space = Dataspace::from(spot.body);
  if (!space || spot.field.offset < 4 || (spot.field.offset - 4) / 8 >= space->extents.size())
    return {};
  space->set_extent((spot.field.offset - 4) / 8, spot.value);
  return space->encode();
}

Body new_element_size(Spot& spot) {
  constexpr std::uint64_t integer = 0;
  constexpr std::uint64_t bitfield = 4;
  // The size of a type within another is part of that one's layout.
  if (spot.field.offset != 4) return {};
  const std::uint64_t type_class = spot.body[0] & 15;
  if ((type_class == integer || type_class == bitfield) && spot.body.size() >= 12)
    FormatMap{}.set(spot.body, {8, 4}, std::min(8 * spot.value, largest_part) << 16);
  return spot.replace({}, {});
}

// More axes of the extent 1 leave the element's size as it is.
Body new_array_rank(Spot& spot) {
  if (spot.value < spot.old_value || spot.field.offset < 8) return {};
  const bool has_permutation = spot.body[spot.field.offset - 8] >> 4 < 3;
  const std::uint64_t end = spot.field.end() + (has_permutation ? 3 : 0) + 4 * spot.old_value;
  const std::array<std::uint8_t, 4> one{1, 0, 0, 0};
  return spot.replace({end, 0},
                      repeated(one, (spot.value - spot.old_value) * (has_permutation ? 8 : 4)));
}

Body new_link_name(Spot& spot) {
  const std::uint64_t end = saturating_add(spot.field.end(), spot.old_value);
  if (end > spot.body.size() || spot.field.offset < 2) return {};
  // The length gets two bytes, which its flags say.
  Buffer body = repeated(spot.body, spot.field.offset + 2);
  body[1] = static_cast<std::uint8_t>((body[1] & ~3U) | 1U);
  FormatMap{}.set(body, {spot.field.offset, 2}, spot.value);
  const Bytes old{spot.body};
  const Buffer name = repeated(old.subspan(spot.field.end(), spot.old_value), spot.value);
  body.insert(body.end(), name.begin(), name.end());
  body.insert(body.end(), old.begin() + static_cast<std::ptrdiff_t>(end), old.end());
  return body;
}

Body new_bytes(Spot& spot) { return spot.repeat_items(spot.field.end(), 1); }

// A pipeline of one filter becomes one of many like it.
Body new_filter_count(Spot& spot) {
  const std::uint64_t start = spot.body[0] == 1 ? 8 : 2;
  if (spot.old_value != 1 || spot.body.size() <= start) return {};
  return spot.repeat_items(start, spot.body.size() - start);
}

Body new_parameter_count(Spot& spot) {
  // The flags come before it, and before those the size of a name, if the filter has one.
  if (spot.field.offset < 4) return {};
  const bool is_old = spot.body[0] == 1;
  const std::uint64_t start =
      spot.field.end() + (is_old ? FormatMap{}.get(spot.body, {spot.field.offset - 4, 2}) : 0);
  const auto bytes = [&](std::uint64_t count) { return 4 * (is_old ? count + count % 2 : count); };
  if (start + bytes(spot.old_value) > spot.body.size()) return {};
  Buffer parameters = repeated(Bytes{spot.body}.subspan(start), bytes(spot.old_value));
  parameters.resize(bytes(spot.value));
  return spot.replace({start, bytes(spot.old_value)}, parameters);
}

struct Rule {
  std::string_view structure_ends;
  std::string_view field;
  Body (*edit)(Spot&);
  std::array<std::uint16_t, 4> limits;  // that the formats or the libraries document
};

// 256 is netCDF's longest name, and 1024 its highest rank.
constexpr std::array<Rule, 14> rules{{
    {"dataspace message", "rank", new_rank, {1, 4, 32}},
    {"attribute dataspace", "rank", new_rank, {1, 4, 32}},
    {"dataspace message", "extent", new_extent, {1, 16, 1024}},
    {"attribute dataspace", "extent", new_extent, {1, 4, 32, 1024}},
    {"datatype message", "element size", new_element_size, {2, 8, 16, 256}},
    {"attribute datatype", "element size", new_element_size, {2, 8, 16, 256}},
    {"datatype message", "array rank", new_array_rank, {4, 32}},
    {"attribute datatype", "array rank", new_array_rank, {4, 32}},
    {"attribute message", "name size", nullptr, {2, 65, 257, 1025}},
    {"link message", "name length", new_link_name, {1, 64, 256, 1024}},
    {"link message", "value length", new_bytes, {1, 256, 1024}},
    {"fill value message", "size", new_bytes, {2, 8, 256}},
    {"filter pipeline message", "filters", new_filter_count, {3, 32}},
    {"filter pipeline message", "parameters", new_parameter_count, {1, 4, 20, 256}},
}};

const Rule* rule_for(const FormatMap& map, const Field& field) {
  const auto* found = std::find_if(rules.begin(), rules.end(), [&](const Rule& rule) {
    return rule.field == field.name &&
           map.structures[field.structure].name.ends_with(rule.structure_ends);
  });
  return found == rules.end() ? nullptr : found;
}

Body edit_attribute(const Rule& rule, Spot& spot) {
  std::optional<Attribute> attribute = Attribute::from(spot.body);
  if (!attribute) return {};
  if (rule.edit == nullptr) {
    // It counts the terminator.
    const std::string_view text = as_text(attribute->name);
    attribute->name = repeated(as_bytes(text.substr(0, text.find('\0'))), spot.value);
    if (spot.value != 0) attribute->name.back() = 0;
    return attribute->encode();
  }
  const bool is_space = spot.field.offset >= attribute->dataspace_offset();
  Buffer& part = is_space ? attribute->dataspace : attribute->datatype;
  const std::uint64_t start =
      is_space ? attribute->dataspace_offset() : attribute->datatype_offset();
  if (spot.field.offset < start || spot.field.end() > start + part.size()) return {};
  Spot inner{part, {spot.field.offset - start, spot.field.size}, spot.old_value, spot.value};
  const Body edited = rule.edit(inner);
  if (!edited) return {};
  part = *edited;
  return attribute->encode();
}

}  // namespace

std::vector<std::uint64_t> message_sizes(const FormatMap& map, const Field& field) {
  const Rule* rule = rule_for(map, field);
  return rule == nullptr ? std::vector<std::uint64_t>{} : with_neighbours(rule->limits);
}

bool resize_message(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
  const Rule* rule = rule_for(map, field);
  if (rule == nullptr || value > largest_part || !map.end_of_file || map.end_of_file->size != 8)
    return false;
  if (field.size == 1 && value > 0xff && rule->edit != new_link_name) return false;
  const std::vector<Frame> frames = frames_of(map, file);
  const auto frame = std::find_if(frames.begin(), frames.end(), [&](const Frame& one) {
    return one.body.offset <= field.offset && field.end() <= one.body.end();
  });
  if (frame == frames.end()) return false;
  Spot spot{repeated(Bytes{file}.subspan(frame->body.offset), frame->body.size),
            {field.offset - frame->body.offset, field.size},
            map.get(file, field),
            value};
  const bool is_attribute = frame->kind == Message::attribute;
  if (!is_attribute && rule->edit == nullptr) return false;
  const Body body = is_attribute ? edit_attribute(*rule, spot) : rule->edit(spot);
  if (!body || !rewrite_message(map, file, *frame, *body)) return false;
  if (frame->kind == Message::dataspace || frame->kind == Message::datatype)
    fit_storage(file, frame->owner);
  return true;
}

}  // namespace scifuzz::hdf5::map
