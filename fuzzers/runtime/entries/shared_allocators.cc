// The linker's --wrap does not reach into a shared library. With installed libraries the program
// therefore defines the C allocators itself, and sends the large blocks the same way.
//
// The dynamic linker calls them before a sanitizer has started, so this file is built without one.
#include <malloc.h>

#include <cstddef>

#include "base/bytes.h"
#include "runner/quick_heap.h"

// No limit is lower, and AddressSanitizer would map such a block afresh.
constexpr std::size_t smallest_large_block = 128 * scifuzz::kibibyte;

extern "C" {

void* __wrap_malloc(std::size_t size);
void* __wrap_calloc(std::size_t count, std::size_t size);
void* __wrap_realloc(void* memory, std::size_t size);
void __wrap_free(void* memory);

// AddressSanitizer's where the program has it, and else libc's, which valgrind replaces.
__attribute__((weak)) void* __interceptor_malloc(std::size_t size);
__attribute__((weak)) void* __interceptor_calloc(std::size_t count, std::size_t size);
__attribute__((weak)) void* __interceptor_realloc(void* memory, std::size_t size);
__attribute__((weak)) void __interceptor_free(void* memory);
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* memory, std::size_t size);
void __libc_free(void* memory);

void* __real_malloc(std::size_t size) {
  return (&__interceptor_malloc != nullptr ? __interceptor_malloc : __libc_malloc)(size);
}

void* __real_calloc(std::size_t count, std::size_t size) {
  return (&__interceptor_calloc != nullptr ? __interceptor_calloc : __libc_calloc)(count, size);
}

void* __real_realloc(void* memory, std::size_t size) {
  return (&__interceptor_realloc != nullptr ? __interceptor_realloc : __libc_realloc)(memory, size);
}

void __real_free(void* memory) {
  (&__interceptor_free != nullptr ? __interceptor_free : __libc_free)(memory);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the names are libc's.
void* malloc(std::size_t size) noexcept {
  return size < smallest_large_block ? __real_malloc(size) : __wrap_malloc(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  const bool is_small = scifuzz::saturating_multiply(count, size) < smallest_large_block;
  return is_small ? __real_calloc(count, size) : __wrap_calloc(count, size);
}

void* realloc(void* memory, std::size_t size) noexcept {
  const bool is_plain = size < smallest_large_block && !scifuzz::quick_heap::owns(memory);
  return is_plain ? __real_realloc(memory, size) : __wrap_realloc(memory, size);
}

void free(void* memory) noexcept {
  (scifuzz::quick_heap::owns(memory) ? __wrap_free : __real_free)(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
}
