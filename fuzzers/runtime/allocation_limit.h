#pragma once

#include <cstddef>

#include "base/bytes.h"

namespace scifuzz {

// The limit while fuzzing, where a larger allocation costs as much as hundreds of inputs.
inline constexpr std::uint64_t fuzzing_allocation_limit = 4 * mebibyte;

// No machine grants this much, so such a request fails cleanly everywhere and is no finding.
inline constexpr std::uint64_t hopeless_allocation = std::uint64_t{1} << 40;

// Gives the limit, in bytes, to a fuzzer, or to a replayer that is started on files.
inline constexpr const char* allocation_limit_variable = "SCIFUZZ_MAX_ALLOCATION";

// Makes the C allocators return null above `bytes`, as on a machine with so much memory. The run
// goes on, because the library's error path is often where it crashes. `on_refusal` may be null.
void limit_allocations(std::uint64_t bytes, void (*on_refusal)(std::size_t size));

// The limit holds only while one of these lives, since an engine makes large allocations too.
class LimitedAllocations {
 public:
  LimitedAllocations();
  LimitedAllocations(const LimitedAllocations&) = delete;
  LimitedAllocations& operator=(const LimitedAllocations&) = delete;
  ~LimitedAllocations();
};

}  // namespace scifuzz
