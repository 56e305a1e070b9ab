#include "support/allocation_limit.h"

#include <cerrno>
#include <cstdlib>

#include "support/bytes.h"

namespace scifuzz {
namespace {

// No machine grants this much, so such a request fails cleanly everywhere and is no finding.
constexpr std::uint64_t hopeless_size = std::uint64_t{1} << 40;

std::uint64_t limit = unlimited;
void (*refusal_callback)(std::size_t) = nullptr;

bool grant(std::uint64_t size) {
  if (size <= limit) return true;
  if (refusal_callback != nullptr && size < hopeless_size) refusal_callback(size);
  errno = ENOMEM;
  return false;
}

}  // namespace

void limit_allocations(void (*on_refusal)(std::size_t)) {
  if (const char* megabytes = std::getenv(allocation_limit_variable)) {
    limit = saturating_multiply(std::strtoull(megabytes, nullptr, 10), mebibyte);
  }
  refusal_callback = on_refusal;
}

}  // namespace scifuzz

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's --wrap.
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
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
