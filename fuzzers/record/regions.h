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

// Only AddressSanitizer knows them all. Otherwise `is_a_block` tells that malloc() has given it.
std::optional<Region> region_at(const std::uint8_t* address, bool is_a_block);

bool is_readable(Bytes bytes);

}  // namespace scifuzz::record
