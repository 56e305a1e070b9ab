#pragma once

#include <optional>

#include "base/bytes.h"

namespace scifuzz::record {

// From an address to the end of the variable or the block that it lies in.
struct Region {
  Bytes bytes;
  bool is_on_the_heap = false;
  std::size_t room = bytes.size();  // more than that where its end is a guess
};

// AddressSanitizer knows all but some constants. Without it, only the blocks of `new` are known.
std::optional<Region> known_region_at(const std::uint8_t* address);
// For an address that is sure to be a valid one. Where its region is not known, it is guessed.
std::optional<Region> region_at(const std::uint8_t* address);
// For one that malloc() or `new` has given.
std::optional<Region> block_at(const std::uint8_t* address);

bool is_readable(Bytes bytes);

}  // namespace scifuzz::record
