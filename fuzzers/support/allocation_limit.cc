#include "support/allocation_limit.h"

#include <cerrno>

namespace scifuzz {
namespace {

std::uint64_t limit = unlimited;
bool enforced = false;
void (*refusal_callback)(std::size_t) = nullptr;

bool grant(std::uint64_t size) {
  if (size <= limit || !enforced) return true;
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

void* __wrap_malloc(std::size_t size) {
  return scifuzz::grant(size) ? __real_malloc(size) : nullptr;
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
  const bool granted = scifuzz::grant(scifuzz::saturating_multiply(count, size));
  return granted ? __real_calloc(count, size) : nullptr;
}

void* __wrap_realloc(void* memory, std::size_t size) {
  return scifuzz::grant(size) ? __real_realloc(memory, size) : nullptr;
}
}
