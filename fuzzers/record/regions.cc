#include "record/regions.h"

#include <malloc.h>
#include <sanitizer/asan_interface.h>

#include <map>

#include "record/record.h"

namespace scifuzz::record {

#if __has_feature(address_sanitizer)

std::optional<Region> known_region_at(const std::uint8_t* address) {
  void* start = nullptr;
  std::size_t size = 0;
  const std::string_view kind =
      __asan_locate_address(const_cast<std::uint8_t*>(address), nullptr, 0, &start, &size);
  // Of several globals that lie close together it may describe another.
  if (kind == "global") {
    start = const_cast<std::uint8_t*>(address);
    for (size = 0; size < 64 * kibibyte && is_readable({address + size, 1});) ++size;
  }
  const auto* first = static_cast<const std::uint8_t*>(start);
  if (address < first || address >= first + size || !is_readable({address, first + size}))
    return {};
  return Region{{address, first + size}, kind == "heap"};
}

std::optional<Region> block_at(const std::uint8_t* address) { return known_region_at(address); }

bool is_readable(Bytes bytes) {
  return __asan_region_is_poisoned(const_cast<std::uint8_t*>(bytes.data()), bytes.size()) ==
         nullptr;
}

#else

namespace {

// Their starts, by their ends. One that has been deleted stays until another takes its place.
std::map<const std::uint8_t*, const std::uint8_t*>& blocks_of_new() {
  static auto& blocks = *new std::map<const std::uint8_t*, const std::uint8_t*>;
  return blocks;
}

}  // namespace

// The linker's --wrap sends a replayer's `operator new` here.
extern "C" __attribute__((weak)) void* __real__Znwm(std::size_t size);
extern "C" void* __wrap__Znwm(std::size_t size) {
  if (!is_on) [[clang::musttail]]
    return __real__Znwm(size);
  is_on = false;
  auto* block = static_cast<std::uint8_t*>(__real__Znwm(size));
  auto& blocks = blocks_of_new();
  for (auto old = blocks.upper_bound(block); old != blocks.end() && old->second < block + size;)
    old = blocks.erase(old);
  blocks[block + size] = block;
  is_on = true;
  return block;
}

std::optional<Region> known_region_at(const std::uint8_t* address) {
  const auto block = blocks_of_new().upper_bound(address);
  if (block == blocks_of_new().end() || block->second > address) return {};
  return Region{{address, block->first}, true};
}

std::optional<Region> block_at(const std::uint8_t* address) {
  if (auto known = known_region_at(address)) return known;
  return Region{{address, malloc_usable_size(const_cast<std::uint8_t*>(address))}, true};
}

bool is_readable(Bytes /*bytes*/) { return true; }

#endif

std::optional<Region> region_at(const std::uint8_t* address) {
  constexpr std::size_t ample_room = 8 * kibibyte;
  if (auto known = known_region_at(address)) return known;
  for (std::size_t size = 64; size != 0; size /= 2) {
    if (is_readable({address, size})) return Region{{address, size}, false, ample_room};
  }
  return {};
}

}  // namespace scifuzz::record
