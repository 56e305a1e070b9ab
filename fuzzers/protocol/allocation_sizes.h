#pragma once

#include "base/bytes.h"

namespace scifuzz {

// The limit while fuzzing, where a larger allocation costs as much as hundreds of inputs.
inline constexpr std::uint64_t fuzzing_allocation_limit = 4 * mebibyte;

// No machine grants this much, so such a request fails cleanly everywhere and is no finding.
inline constexpr std::uint64_t hopeless_allocation = std::uint64_t{1} << 40;

}  // namespace scifuzz
