#include "formats/hdf5/splice.h"

#include <algorithm>

#include "formats/hdf5/frames.h"

namespace scifuzz::hdf5::map {
namespace {

std::vector<Frame> movable_frames(const FormatMap& map, Bytes file) {
  std::vector<Frame> frames = frames_of(map, file);
  std::erase_if(frames, [](const Frame& frame) { return frame.kind == Message::continuation; });
  return frames;
}

// At the end of its block, a read or write beyond it is one that the sanitizer sees.
bool cut_short(const FormatMap& map, Buffer& file, const Frame& frame, Random& random) {
  constexpr std::uint64_t usual_head = 32;
  if (frame.body.size == 0) return false;
  const std::uint64_t size =
      random.below(random.below(2) == 0 ? std::min(frame.body.size, usual_head) : frame.body.size);
  const Bytes kept = Bytes{file}.subspan(frame.body.offset, frame.is_old() ? size / 8 * 8 : size);
  return move_message(map, file, frame, kept);
}

}  // namespace

bool splice_message(const FormatMap& map, Buffer& file, const FormatMap& donor_map, Bytes donor,
                    Random& random) {
  const std::vector<Frame> offered = movable_frames(donor_map, donor);
  std::vector<Frame> places = movable_frames(map, file);
  if (offered.empty() || places.empty()) return false;
  if (random.below(5) < 2) return cut_short(map, file, random.pick(places), random);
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
  Buffer messages;
  const auto add = [&](const Frame& frame, Bytes source) {
    append_message(messages, place, frame.kind, source[frame.flags_offset()],
                   source.subspan(frame.body.offset, frame.body.size));
  };
  if (!replaces) add(place, file);
  add(gift, donor);
  continue_in_new_block(map, file, place, messages);
  return true;
}

}  // namespace scifuzz::hdf5::map
