#include "runtime/allocation_limit.h"

#include <cerrno>

#include "protocol/allocation_sizes.h"
#include "protocol/status.h"
#include "runtime/large_blocks.h"

namespace scifuzz {
namespace {

std::uint64_t limit = unlimited;
bool enforced = false;
void (*refusal_callback)(std::size_t) = nullptr;

bool grant(std::uint64_t size) {
  if (size <= limit || !enforced) return true;
  status().lacked_memory = true;
  if (refusal_callback != nullptr && size < hopeless_allocation) refusal_callback(size);
  errno = ENOMEM;
  return false;
}

}  // namespace

void limit_allocations(std::uint64_t bytes, void (*on_refusal)(std::size_t)) {
  limit = bytes;
  refusal_callback = on_refusal;
}

LimitedAllocations::LimitedAllocations() { enforced = true; }

LimitedAllocations::~LimitedAllocations() { enforced = false; }

}  // namespace scifuzz

// The linker's --wrap sends the libraries' calls here.
extern "C" {

void* __real_malloc(std::size_t size);
void* __real_calloc(std::size_t count, std::size_t size);
void* __real_realloc(void* memory, std::size_t size);
void __real_free(void* memory);

void* __wrap_malloc(std::size_t size) {
  if (!scifuzz::grant(size)) return nullptr;
  void* block = scifuzz::large_blocks::reuse(size);
  return block != nullptr ? block : scifuzz::large_blocks::track(__real_malloc(size), size);
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
  const std::uint64_t bytes = scifuzz::saturating_multiply(count, size);
  if (!scifuzz::grant(bytes)) return nullptr;
  if (void* block = scifuzz::large_blocks::reuse(bytes)) return std::memset(block, 0, bytes);
  return scifuzz::large_blocks::track(__real_calloc(count, size), bytes);
}

void* __wrap_realloc(void* memory, std::size_t size) {
  if (!scifuzz::grant(size)) return nullptr;
  scifuzz::large_blocks::forget(memory);
  return __real_realloc(memory, size);
}

void __wrap_free(void* memory) {
  if (!scifuzz::large_blocks::keep(memory)) __real_free(memory);
}
}
