#pragma once

#include <cstddef>

#include "base/bytes.h"

namespace scifuzz {

// Makes the C allocators return null above `bytes`, as on a machine with so much memory. The run
// goes on, because the library's error path is often where it crashes. `on_refusal` may be null.
void limit_allocations(std::uint64_t bytes, void (*on_refusal)(std::size_t size));

// Also refuses each allocation, of any size, for which this is true.
void refuse_allocations_where(bool (*fails)(std::uint64_t size));

// The limit holds only while one of these lives, since an engine makes large allocations too.
class LimitedAllocations {
 public:
  LimitedAllocations();
  LimitedAllocations(const LimitedAllocations&) = delete;
  LimitedAllocations& operator=(const LimitedAllocations&) = delete;
  ~LimitedAllocations();
};

}  // namespace scifuzz
