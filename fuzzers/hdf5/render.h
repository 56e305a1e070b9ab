#pragma once

#include <cstdint>
#include <cstring>
#include <string>

#include "hdf5/memory_type.h"

namespace scifuzz::hdf5 {

template <typename Value>
Value load(const std::uint8_t* memory) {
  Value value;
  std::memcpy(&value, memory, sizeof value);
  return value;
}

// Appends one element: integers in decimal, floats as %g, text quoted with C escapes, enumerations
// by name, compounds as {a,b}, arrays and sequences as [a,b], and anything else as 0x and hex.
// Lists are cut short once `out` has `limit` bytes: one byte of an enumeration can stand for a long
// name.
void render(const MemoryType& type, const std::uint8_t* element, std::string& out,
            std::size_t limit = std::string::npos);

}  // namespace scifuzz::hdf5
