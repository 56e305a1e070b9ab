#include "runtime/allocation_limit.h"

#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "protocol/allocation_sizes.h"
#include "protocol/status.h"
#include "runner/quick_heap.h"
#include "runtime/unwritten_heap.h"
#include "watch/watch.h"

namespace scifuzz {
namespace {

std::uint64_t limit = unlimited;
bool enforced = false;
void (*refusal_callback)(std::size_t) = nullptr;
bool (*fails_anyway)(std::uint64_t) = nullptr;

bool grant(std::uint64_t size) {
  if (fails_anyway != nullptr && fails_anyway(size)) {
    errno = ENOMEM;
    return false;
  }
  if (size <= limit || !enforced) return true;
  status().lacked_memory = true;
  if (refusal_callback != nullptr && size < hopeless_allocation) refusal_callback(size);
  errno = ENOMEM;
  return false;
}

void* quick_block(std::size_t size) { return enforced ? quick_heap::allocate(size) : nullptr; }

}  // namespace

void limit_allocations(std::uint64_t bytes, void (*on_refusal)(std::size_t)) {
  limit = bytes;
  refusal_callback = on_refusal;
}

void refuse_allocations_where(bool (*fails)(std::uint64_t)) { fails_anyway = fails; }

LimitedAllocations::LimitedAllocations() { enforced = true; }

LimitedAllocations::~LimitedAllocations() {
  enforced = false;
  quick_heap::reuse_released();
}

}  // namespace scifuzz

// The linker's --wrap sends the libraries' calls here.
extern "C" {

void* __real_malloc(std::size_t size);
void* __real_calloc(std::size_t count, std::size_t size);
void* __real_realloc(void* memory, std::size_t size);
void __real_free(void* memory);
__attribute__((weak)) char* __real_strdup(const char* text);  // unused with installed libraries

static void* allocate(std::size_t size) {
  void* block = scifuzz::quick_block(size);
  if (block == nullptr) block = __real_malloc(size);
  scifuzz::unwritten_heap::fill(block, size);
  return block;
}

void* __wrap_malloc(std::size_t size) { return scifuzz::grant(size) ? allocate(size) : nullptr; }

void* __wrap_calloc(std::size_t count, std::size_t size) {
  const std::uint64_t bytes = scifuzz::saturating_multiply(count, size);
  if (!scifuzz::grant(bytes)) return nullptr;
  void* block = scifuzz::quick_block(bytes);
  return block != nullptr ? std::memset(block, 0, bytes) : __real_calloc(count, size);
}

// HDF5 copies the name of each property, in each list.
char* __wrap_strdup(const char* text) {
  const std::size_t size = std::strlen(text) + 1;
  void* block = scifuzz::quick_block(size);
  return block != nullptr ? static_cast<char*>(std::memcpy(block, text, size))
                          : __real_strdup(text);
}

void __wrap_free(void* memory) {
  scifuzz::quick_heap::owns(memory) ? scifuzz::quick_heap::release(memory) : __real_free(memory);
}

// As the sanitizer's does, it always moves a block, and frees it for a size of zero.
void* __wrap_realloc(void* memory, std::size_t size) {
  if (!scifuzz::grant(size)) return nullptr;
  if (memory == nullptr) return allocate(size);
  if (scifuzz::watch::is_running()) {
    const scifuzz::watch::Pause pause;
    const std::size_t kept = std::min(size, malloc_usable_size(memory));
    void* moved = __real_realloc(memory, size);
    if (moved != nullptr) pause.note_copy(moved, memory, kept, nullptr);
    return moved;
  }
  const bool is_quick = scifuzz::quick_heap::owns(memory);
  if (!is_quick && !scifuzz::unwritten_heap::is_looking()) return __real_realloc(memory, size);
  const std::size_t old_size =
      is_quick ? scifuzz::quick_heap::size_of(memory) : malloc_usable_size(memory);
  void* moved = size == 0 ? nullptr : allocate(size);
  if (moved == nullptr && size != 0) return nullptr;
  if (moved != nullptr) std::memcpy(moved, memory, std::min(size, old_size));
  __wrap_free(memory);
  return moved;
}
}
