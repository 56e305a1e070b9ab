#include "mutate/deflated_chunks.h"

#include <zlib.h>

#include <algorithm>

namespace scifuzz {
namespace {

constexpr std::size_t largest_content = 64 * kibibyte;
constexpr std::size_t room_to_grow = 64;
constexpr std::uint8_t zlib_header = 0x78;

// An index has a chunk's address and its size side by side, in either order.
bool move_to_end(const FormatMap& map, Buffer& file, const Field& chunk, Buffer packed) {
  const Structure& whole = map.structures[chunk.structure];
  const auto holds = [&](const Field& field, FieldKind kind, std::uint64_t value) {
    return field.kind == kind && map.get(file, field) == value;
  };
  const auto address = std::find_if(map.fields.begin(), map.fields.end(), [&](const Field& field) {
    return holds(field, FieldKind::address, whole.offset - map.base_address);
  });
  if (address == map.fields.end()) return false;
  const Field* size = nullptr;
  const auto distance = [&](const Field& field) { return std::abs(&field - &*address); };
  for (const Field& field : map.fields) {
    if (!holds(field, FieldKind::size, whole.size)) continue;
    if (size == nullptr || distance(field) < distance(*size)) size = &field;
  }
  if (size == nullptr) return false;
  packed.resize(packed.size() + whole.size - chunk.size);  // For its checksum.
  map.set(file, *address, file.size() - map.base_address);
  map.set(file, *size, packed.size());
  map.extend(file, packed);
  return true;
}

}  // namespace

bool mutate_deflated_chunk(const FormatMap& map, Buffer& file, Random& random,
                           const PlainMutation& plain) {
  std::vector<const Field*> chunks;
  for (const Field& field : map.fields) {
    if (field.kind == FieldKind::data && file[field.offset] == zlib_header &&
        map.structures[field.structure].name == "chunk") {
      chunks.push_back(&field);
    }
  }
  if (chunks.empty()) return false;
  const Field& chunk = *random.pick(chunks);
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
