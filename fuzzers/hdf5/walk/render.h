#pragma once

#include <cstdint>
#include <string>

#include "base/bytes.h"
#include "hdf5/api/memory_type.h"

namespace scifuzz::hdf5 {

struct Style {
  // Lists are cut short once the text has this many bytes: one byte of an enumeration can stand for
  // a long name.
  std::size_t limit = std::string::npos;
  // For comparing: floats with all their digits, and a null string as an empty one.
  bool exact = false;
  // An H5R_ref_t holds pointers and padding, so it is shown as the path that it leads to, or empty.
  bool follows_references = false;
};

// Appends one element: integers in decimal, floats as %g, text quoted with C escapes, enumerations
// by name, compounds as {a,b}, arrays and sequences as [a,b], and anything else as 0x and hex.
void render(const MemoryType& type, const std::uint8_t* element, std::string& out,
            const Style& style = {});

}  // namespace scifuzz::hdf5
