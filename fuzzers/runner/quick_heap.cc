#include "runner/quick_heap.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/bytes.h"

extern "C" __attribute__((weak)) void __asan_get_shadow_mapping(std::size_t* scale,
                                                                std::size_t* offset);

namespace scifuzz::quick_heap {
namespace {

constexpr std::size_t capacity = 1024 * mebibyte;
constexpr std::size_t largest_block = 4 * mebibyte;

// HDF5 takes such blocks for each file and each conversion, so few are held back.
constexpr std::size_t smallest_large_block = 128 * kibibyte;

// One byte of the sanitizer's shadow stands for so many of memory. The legend under each of its
// reports lists the values.
constexpr std::size_t granule = 8;
enum Shadow : std::uint8_t { usable = 0, red_zone = 0xfa, freed = 0xfd };

// At the end of the red zone before a block.
struct Header {
  std::uint32_t zero;  // The sanitizer looks here, and reports a second free as a bad one.
  std::uint32_t size;
  Header* next;  // itself, while the block is in use
};

constexpr std::size_t classes = 96;

// Freed blocks by class. They come back into use list by list, since a pass over the blocks would
// miss the processor's cache for each.
struct Batch {
  std::size_t bytes = 0;
  std::array<Header*, classes> first{};
  std::array<Header*, classes> last{};
};

// A block waits until the batch after its own is full.
struct Quarantine {
  std::size_t batch_bytes;
  Batch newer = {};
  Batch older = {};
};

std::uint8_t* heap = nullptr;
std::size_t used = 0;
std::size_t shadow_offset = 0;
// The sanitizer's memset would look for the shadow's own shadow.
decltype(&memset) unchecked_memset = nullptr;
std::array<Header*, classes> idle;
Quarantine small_blocks{4 * mebibyte};
Quarantine large_blocks{mebibyte};

// Four classes to each doubling of the size.
struct SizeClass {
  explicit SizeClass(std::size_t size) {
    const std::size_t last = std::max<std::size_t>(size, 1) - 1;
    const std::size_t shift =
        static_cast<std::size_t>(std::max(64 - std::countl_zero(last), 7)) - 3;
    index = 4 * (shift - 4) + (last >> shift);
    room = ((last >> shift) + 1) << shift;
  }
  // No narrower than the sanitizer's.
  [[nodiscard]] std::size_t red_zone_size() const {
    return room <= 48   ? 16
           : room <= 96 ? 32
                        : std::clamp<std::size_t>(std::bit_ceil(room) / 4, 64, 2048);
  }

  std::size_t index;
  std::size_t room;
};

std::uint8_t* shadow_of(const void* address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the sanitizer defines it.
  return reinterpret_cast<std::uint8_t*>(reinterpret_cast<std::uintptr_t>(address) / granule +
                                         shadow_offset);
}

void mark(const void* start, std::size_t size, Shadow value) {
  unchecked_memset(shadow_of(start), value, size / granule);
}

Header* header_of(const void* block) { return static_cast<Header*>(const_cast<void*>(block)) - 1; }

// What is not in use yet is marked ahead, for an overflow of the last block.
Header* carve(const SizeClass& size_class) {
  constexpr std::size_t marked_ahead = 4 * kibibyte;
  const std::size_t slot = size_class.room + 2 * size_class.red_zone_size();
  if (used + slot + marked_ahead > capacity) return nullptr;
  mark(heap + used, slot + marked_ahead, red_zone);
  return header_of(heap + std::exchange(used, used + slot) + size_class.red_zone_size());
}

void reuse(Batch& batch) {
  if (std::exchange(batch.bytes, 0) == 0) return;
  for (std::size_t index = 0; index < classes; ++index) {
    if (batch.first[index] != nullptr)
      batch.last[index]->next = std::exchange(idle[index], std::exchange(batch.first[index], {}));
  }
}

}  // namespace

void start() {
  if (&__asan_get_shadow_mapping == nullptr || heap != nullptr) return;
  std::size_t scale = 0;
  __asan_get_shadow_mapping(&scale, &shadow_offset);
  unchecked_memset = reinterpret_cast<decltype(&memset)>(dlsym(RTLD_NEXT, "memset"));
  if (std::size_t{1} << scale != granule || unchecked_memset == nullptr) return;
  void* memory = mmap(nullptr, capacity, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return;
  heap = static_cast<std::uint8_t*>(memory);
  // Each new runner would fault some thousand small pages in.
  madvise(heap, capacity, MADV_HUGEPAGE);
  madvise(
      shadow_of(heap + 32 * kibibyte - reinterpret_cast<std::uintptr_t>(heap) % (32 * kibibyte)),
      capacity / granule - 4 * kibibyte, MADV_HUGEPAGE);
}

void* allocate(std::size_t size) {
  if (heap == nullptr || size > largest_block) return nullptr;
  size = std::max<std::size_t>(size, 1);  // As the sanitizer does.
  const SizeClass size_class{size};
  Header* header = idle[size_class.index];
  if (header != nullptr) {
    idle[size_class.index] = header->next;
    __builtin_prefetch(header->next, 1);
  } else if ((header = carve(size_class)) == nullptr) {
    return nullptr;
  }
  *header = {0, static_cast<std::uint32_t>(size), header};
  auto* block = reinterpret_cast<std::uint8_t*>(header + 1);
  const std::size_t whole = size / granule * granule;
  mark(block, whole, usable);
  mark(block + whole, size_class.room - whole, red_zone);
  if (size != whole) *shadow_of(block + whole) = static_cast<std::uint8_t>(size - whole);
  return block;
}

bool owns(const void* block) {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(heap);
  return offset < used && offset != 0 && offset % sizeof(Header) == 0 &&
         header_of(block)->next == header_of(block);
}

std::size_t size_of(const void* block) { return header_of(block)->size; }

void release(void* block) {
  Header* header = header_of(block);
  mark(block, header->size + granule - 1, freed);
  Quarantine& quarantine = header->size < smallest_large_block ? small_blocks : large_blocks;
  const SizeClass size_class{header->size};
  Batch& batch = quarantine.newer;
  header->next = std::exchange(batch.first[size_class.index], header);
  if (header->next == nullptr) batch.last[size_class.index] = header;
  batch.bytes += size_class.room;
  if (batch.bytes <= quarantine.batch_bytes) return;
  reuse(quarantine.older);
  std::swap(quarantine.older, batch);
}

void reuse_released() {
  for (Quarantine* quarantine : {&small_blocks, &large_blocks}) {
    reuse(quarantine->older);
    reuse(quarantine->newer);
  }
}

}  // namespace scifuzz::quick_heap
