#pragma once

#include <cstddef>

namespace scifuzz {

// Names the limit, in MiB, in the environment of a target that `repro` starts.
inline constexpr const char* allocation_limit_variable = "SCIFUZZ_MAX_ALLOCATION_MB";

// Makes the C allocators return null above that limit, as on a machine with so much memory. The
// run goes on, because the library's error path is often where it crashes. `on_refusal` may be null.
void limit_allocations(void (*on_refusal)(std::size_t size));

}  // namespace scifuzz
