#pragma once

#include <cstddef>

// A heap for a campaign's fuzzers, under AddressSanitizer. The sanitizer's own costs more than the
// libraries do: it locks, cycles through megabytes of cold memory, and maps large
// blocks afresh. This one is for one thread, and marks red zones and freed blocks as the sanitizer
// would, so the same checks report the same faults. A replay, which confirms them, does without it.
namespace scifuzz::quick_heap {

// Does nothing in a program without the sanitizer.
void start();

// Null where the caller must ask the sanitizer instead.
void* allocate(std::size_t size);

// Whether this is the start of a block that allocate() gave and that is still in use.
bool owns(const void* block);
std::size_t size_of(const void* block);
void release(void* block);

// Released blocks stay out of use until this is called between two inputs, or until they are many.
void reuse_released();

}  // namespace scifuzz::quick_heap
