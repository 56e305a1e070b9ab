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
  std::size_t axis = 0;  // of an extent

  // Sets the field, and puts `content` in the place of `old`, which comes after it.
  Body replace(const Range& old, Bytes content) {
    if (saturating_add(old.offset, old.size) > body.size()) return {};
    FormatMap{}.set(body, field, value);
    const auto start = body.begin() + static_cast<std::ptrdiff_t>(old.offset);
    body.insert(body.erase(start, start + static_cast<std::ptrdiff_t>(old.size)), content.begin(),
                content.end());
    return body;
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
  if (!space || spot.axis >= space->extents.size()) return {};
  space->set_extent(spot.axis, spot.value);
  return space->encode();
}

Body new_element_size(Spot& spot) {
  constexpr std::uint64_t integer = 0;
  constexpr std::uint64_t bitfield = 4;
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

// A pipeline of one filter becomes one of many like it.
Body new_filter_count(Spot& spot) {
  const std::uint64_t start = spot.body[0] == 1 ? 8 : 2;
  if (spot.old_value != 1 || spot.body.size() <= start) return {};
  const Bytes filter = Bytes{spot.body}.subspan(start);
  return spot.replace({start, filter.size()}, repeated(filter, spot.value * filter.size()));
}

// For the fields on which more depends than what they measure.
Body edit(Role role, Spot& spot) {
  if (role == Part::space_rank) return new_rank(spot);
  if (role == Part::extent) return new_extent(spot);
  if (role == Part::element_size) return new_element_size(spot);
  if (role == Part::array_rank) return new_array_rank(spot);
  if (role == Part::link_name_length) return new_link_name(spot);
  return role == Part::filter_count ? new_filter_count(spot) : Body{};
}

Body edit_attribute(Role role, Spot& spot) {
  std::optional<Attribute> attribute = Attribute::from(spot.body);
  if (!attribute) return {};
  if (role == Part::attribute_name_size) {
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
  Spot inner{
      part, {spot.field.offset - start, spot.field.size}, spot.old_value, spot.value, spot.axis};
  const Body edited = edit(role, inner);
  if (!edited) return {};
  part = *edited;
  return attribute->encode();
}

}  // namespace

bool resize_message(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
  if (field.sizes == nullptr || value > largest_part || !map.end_of_file ||
      map.end_of_file->size != 8)
    return false;
  if (field.size == 1 && value > 0xff && field.role != Part::link_name_length) return false;
  const std::vector<Frame> frames = frames_of(map, file);
  const auto frame = std::find_if(frames.begin(), frames.end(), [&](const Frame& one) {
    return one.body.offset <= field.offset && field.end() <= one.body.end();
  });
  if (frame == frames.end()) return false;
  Spot spot{repeated(Bytes{file}.subspan(frame->body.offset), frame->body.size),
            {field.offset - frame->body.offset, field.size},
            map.get(file, field),
            value};
  for (const Field& other : map.fields) {
    if (other.structure == field.structure && other.role == Part::extent &&
        other.offset < field.offset)
      ++spot.axis;
  }
  const Body body = field.role == Part::measure || field.role == Part::stored_size
                        ? map.resized(file, frame->body, field, value)
                    : frame->kind == Message::attribute ? edit_attribute(field.role, spot)
                                                        : edit(field.role, spot);
  if (!body || !rewrite_message(map, file, *frame, *body)) return false;
  if (frame->kind == Message::dataspace || frame->kind == Message::datatype)
    fit_storage(file, frame->owner);
  return true;
}

}  // namespace scifuzz::hdf5::map
