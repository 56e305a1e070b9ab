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
void render(const MemoryType& type, const std::uint8_t* element, std::string& out);

}  // namespace scifuzz::hdf5
