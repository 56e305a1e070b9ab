#pragma once

#include <array>

#include "base/bytes.h"

namespace scifuzz::netcdf {

inline constexpr std::uint64_t longest_name = 256;  // NC_MAX_NAME

inline std::uint64_t padded(std::uint64_t bytes) { return saturating_add(bytes, 3) / 4 * 4; }

// Zero for what is no type.
inline std::uint64_t value_size(std::uint64_t type) {
  constexpr std::array<std::uint64_t, 12> sizes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
  return type < sizes.size() ? sizes[type] : 0;
}

}  // namespace scifuzz::netcdf
