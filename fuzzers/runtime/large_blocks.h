#pragma once

#include <cstddef>

#include "base/bytes.h"

// HDF5 allocates half a mebibyte for each file and one for each conversion. AddressSanitizer maps
// such a block afresh every time, and the page faults take half of a fuzzer's time. So a campaign's
// fuzzer reuses a few. An idle one is poisoned and all keep their red zones, so misuse still shows.
namespace scifuzz::large_blocks {

// The sanitizer keeps pools of its own below this size.
inline constexpr std::size_t smallest = 128 * kibibyte;

extern bool enabled;

// An idle block of exactly this size, or null.
void* reuse(std::size_t size);

// Offers a fresh block for later reuse, and returns it.
void* track(void* block, std::size_t size);

// Whether it keeps the block, which the caller must otherwise free.
bool keep(void* block);

// Before a block is resized.
void forget(void* block);

}  // namespace scifuzz::large_blocks
