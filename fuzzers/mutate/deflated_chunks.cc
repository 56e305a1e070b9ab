#include "mutate/deflated_chunks.h"

#include <zlib.h>

#include <algorithm>

namespace scifuzz {
namespace {

constexpr std::size_t largest_content = 64 * kibibyte;
constexpr std::size_t room_to_grow = 64;
constexpr std::uint8_t zlib_header = 0x78;

bool move_to_end(const FormatMap& map, Buffer& file, const Range& chunk, Buffer packed) {
  const auto pointer =
      std::find_if(map.pointers.begin(), map.pointers.end(), [&](const Pointer& one) {
        return one.target.offset == chunk.offset && one.length.size != 0 &&
               one.target.end() <= file.size();
      });
  if (pointer == map.pointers.end()) return false;
  packed.resize(packed.size() + pointer->target.size -
                std::min(pointer->target.size, chunk.size));  // For its checksum.
  map.relocate(file, chunk.offset, packed);
  return true;
}

}  // namespace

bool mutate_deflated_chunk(const FormatMap& map, Buffer& file, Random& random,
                           const PlainMutation& plain) {
  std::vector<Range> chunks = map.encoded;
  std::erase_if(chunks, [&](const Range& chunk) { return file[chunk.offset] != zlib_header; });
  if (chunks.empty()) return false;
  const Range chunk = random.pick(chunks);
  Buffer content(largest_content);
  uLongf size = content.size();
  if (uncompress(content.data(), &size, &file[chunk.offset], chunk.size) != Z_OK || size == 0) {
    return false;
  }
  content.resize(size + room_to_grow);
  content.resize(plain(content, size));

  Buffer packed(compressBound(content.size()));
  size = packed.size();
  if (compress(packed.data(), &size, content.data(), content.size()) != Z_OK) return false;
  packed.resize(size);
  if (size > chunk.size) return move_to_end(map, file, chunk, std::move(packed));
  std::copy(packed.begin(), packed.end(), &file[chunk.offset]);  // What follows is never read.
  return true;
}

}  // namespace scifuzz
