// The frames around an object header's messages, for the edits that replace a message.
#pragma once

#include "formats/hdf5/checksums.h"
#include "formats/hdf5/map.h"
#include "formats/hdf5/model.h"

namespace scifuzz::hdf5::map {

// An address and a length, of the usual size.
inline constexpr std::uint64_t continuation_size = 16;

struct Frame {
  Range type;  // two bytes in a header of version 1, and otherwise one
  Range body;
  Message kind;
  std::uint64_t owner;  // the offset of its object header

  [[nodiscard]] bool is_old() const { return type.size == 2; }
  [[nodiscard]] std::uint64_t flags_offset() const { return type.end() + 2; }
  [[nodiscard]] std::uint64_t head_size() const { return body.offset - type.offset; }
};

// Those that are whole, but for the NIL messages.
std::vector<Frame> frames_of(const FormatMap& map, Bytes file);

// Appends a message, framed as `model` is.
void append_message(Buffer& block, const Frame& model, Message kind, std::uint8_t message_flags,
                    Bytes body);

// Puts `messages` into a new block at the end of the file, and in the place of `replaced` a
// continuation message that leads there. Its body must have room for that.
void continue_in_new_block(const FormatMap& map, Buffer& file, const Frame& replaced,
                           Bytes messages);

// Moves a message to the end of a new block, with a body of any size, and before it as many
// neighbours as make room for the continuation. Returns false, having changed nothing, where there
// are too few.
bool move_message(const FormatMap& map, Buffer& file, const Frame& frame, Bytes body);

// Gives a message another body. It moves only where that is too long.
bool rewrite_message(const FormatMap& map, Buffer& file, const Frame& frame, Bytes body);

}  // namespace scifuzz::hdf5::map
