#include "formats/hdf5/splice.h"

#include <algorithm>

#include "base/little_endian.h"
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

// An address and a length, of the usual size.
constexpr std::uint64_t continuation_size = 16;

struct Frame {
  Range type;  // two bytes in a header of version 1, and otherwise one
  Range body;
  Message kind;

  [[nodiscard]] bool is_old() const { return type.size == 2; }
  [[nodiscard]] std::uint64_t flags_offset() const { return type.end() + 2; }
};

std::vector<Frame> frames_of(const FormatMap& map, Bytes file) {
  std::vector<Frame> frames;
  for (const Field& field : map.fields) {
    const Structure& message = map.structures[field.structure];
    if (field.name != "message type" || field.offset != message.offset) continue;
    const auto kind = static_cast<Message>(map.get(file, field));
    const bool is_whole = message.removal.has_value();
    if (!is_whole || kind == Message::continuation) continue;
    const std::uint64_t bytes = map.get(file, {field.end(), 2});
    frames.push_back({field, {message.end() - bytes, bytes}, kind});
  }
  return frames;
}

// The message `content` of `source`, framed as `model` is in `file`.
void append_message(Buffer& block, const Frame& model, const Frame& content, Bytes source) {
  const std::uint64_t bytes = model.is_old() ? (content.body.size + 7) / 8 * 8 : content.body.size;
  const std::uint64_t start = block.size();
  const std::uint64_t head = model.body.offset - model.type.offset;
  block.resize(start + head);
  block[start] = static_cast<std::uint8_t>(content.kind);
  FormatMap{}.set(block, {start + model.type.size, 2}, bytes);
  block[start + model.type.size + 2] = source[content.flags_offset()];
  append(block, source.subspan(content.body.offset, content.body.size));
  block.resize(start + head + bytes);
}

}  // namespace

bool splice_message(const FormatMap& map, Buffer& file, const FormatMap& donor_map, Bytes donor,
                    Random& random) {
  const std::vector<Frame> offered = frames_of(donor_map, donor);
  std::vector<Frame> places = frames_of(map, file);
  if (offered.empty()) return false;
  const Frame& gift = random.pick(offered);
  const auto differs = [&](const Frame& place) { return place.kind != gift.kind; };
  const bool replaces = random.below(4) != 0 && !std::all_of(places.begin(), places.end(), differs);
  std::erase_if(places, [&](const Frame& place) {
    const bool fits = replaces && gift.body.size <= place.body.size;
    return (replaces && differs(place)) || (!fits && place.body.size < continuation_size);
  });
  if (places.empty()) return false;
  const Frame& place = random.pick(places);

  if (replaces && gift.body.size <= place.body.size) {
    file[place.flags_offset()] = donor[gift.flags_offset()];
    std::copy_n(&donor[gift.body.offset], gift.body.size, &file[place.body.offset]);
    return true;
  }
  Buffer block;
  if (!place.is_old()) append(block, as_bytes("OCHK"));
  if (!replaces) append_message(block, place, place, file);
  append_message(block, place, gift, donor);
  if (!place.is_old()) append_value(block, lookup3(block));
  map.set(file, place.type, static_cast<std::uint64_t>(Message::continuation));
  file[place.flags_offset()] = 0;
  map.set(file, {place.body.offset, 8}, file.size() - map.base_address);
  map.set(file, {place.body.offset + 8, 8}, block.size());
  map.extend(file, block);
  return true;
}

}  // namespace scifuzz::hdf5::map
