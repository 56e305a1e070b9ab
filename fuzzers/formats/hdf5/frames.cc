#include "formats/hdf5/frames.h"

#include <algorithm>

#include "base/little_endian.h"

namespace scifuzz::hdf5::map {
namespace {

constexpr std::uint64_t largest_body = 0xfff8;

// The frames side by side, from `frame` on to the right and then to the left, that have room.
std::vector<Frame> run_around(const std::vector<Frame>& all, const Frame& frame) {
  std::vector<Frame> run{frame};
  while (run.back().body.end() - run.front().body.offset < continuation_size) {
    const auto next = std::find_if(all.begin(), all.end(), [&](const Frame& one) {
      return one.owner == frame.owner && one.type.offset == run.back().body.end();
    });
    const auto previous = std::find_if(all.begin(), all.end(), [&](const Frame& one) {
      return one.owner == frame.owner && one.body.end() == run.front().type.offset;
    });
    if (next == all.end() && previous == all.end()) return {};
    next != all.end() ? run.push_back(*next) : void(run.insert(run.begin(), *previous));
  }
  return run;
}

}  // namespace

std::vector<Frame> frames_of(const FormatMap& map, Bytes file) {
  std::vector<Frame> frames;
  std::uint64_t owner = 0;
  Range type;
  for (const Field& field : map.fields) {
    const Structure& structure = map.structures[field.structure];
    if (structure.role == Part::object_header) owner = structure.offset;
    if (field.role == Part::message_type) type = field;
    if (field.role != Part::message_size || !structure.removal) continue;
    const std::uint64_t bytes = map.get(file, field);
    frames.push_back({type, {structure.end() - bytes, bytes}, Message{map.get(file, type)}, owner});
  }
  return frames;
}

void append_message(Buffer& block, const Frame& model, Message kind, std::uint8_t message_flags,
                    Bytes body) {
  const std::uint64_t bytes = model.is_old() ? (body.size() + 7) / 8 * 8 : body.size();
  const std::uint64_t start = block.size();
  block.resize(start + model.head_size());
  block[start] = static_cast<std::uint8_t>(kind);
  FormatMap{}.set(block, {start + model.type.size, 2}, bytes);
  block[start + model.type.size + 2] = message_flags;
  append(block, body);
  block.resize(start + model.head_size() + bytes);
}

void continue_in_new_block(const FormatMap& map, Buffer& file, const Frame& replaced,
                           Bytes messages) {
  Buffer block;
  if (!replaced.is_old()) append(block, as_bytes("OCHK"));
  append(block, messages);
  if (!replaced.is_old()) append_value(block, lookup3(block));
  map.set(file, replaced.type, static_cast<std::uint64_t>(Message::continuation));
  map.set(file, {replaced.type.end(), 2}, replaced.body.size);
  file[replaced.flags_offset()] = 0;
  map.set(file, replaced.body, 0);
  map.set(file, {replaced.body.offset, 8}, file.size() - map.base_address);
  map.set(file, {replaced.body.offset + 8, 8}, block.size());
  map.extend(file, block);
}

bool move_message(const FormatMap& map, Buffer& file, const Frame& frame, Bytes body) {
  std::vector<Frame> run = run_around(frames_of(map, file), frame);
  if (run.empty() || body.size() > largest_body) return false;
  Frame replaced = run.front();
  replaced.body.size = run.back().body.end() - replaced.body.offset;
  if (replaced.body.size > largest_body) return false;
  std::erase_if(run, [&](const Frame& one) { return one.type.offset == frame.type.offset; });
  run.push_back(frame);
  Buffer messages;
  for (const Frame& moved : run) {
    const std::uint64_t start = messages.size();
    const Bytes own = Bytes{file}.subspan(moved.body.offset, moved.body.size);
    append_message(messages, moved, moved.kind, file[moved.flags_offset()],
                   moved.type.offset == frame.type.offset ? body : own);
    // Its creation order, where the header has one.
    const std::uint64_t rest = moved.flags_offset() + 1 - moved.type.offset;
    std::copy_n(file.data() + moved.type.offset + rest, moved.head_size() - rest,
                messages.data() + start + rest);
  }
  continue_in_new_block(map, file, replaced, messages);
  return true;
}

bool rewrite_message(const FormatMap& map, Buffer& file, const Frame& frame, Bytes body) {
  if (body.size() > frame.body.size) return move_message(map, file, frame, body);
  map.set(file, frame.body, 0);
  std::copy(body.begin(), body.end(),
            file.begin() + static_cast<std::ptrdiff_t>(frame.body.offset));
  return true;
}

}  // namespace scifuzz::hdf5::map
