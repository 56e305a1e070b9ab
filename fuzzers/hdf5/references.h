#pragma once

#include <cstdint>

#include "hdf5/memory_type.h"

namespace scifuzz::hdf5 {

// Opens what the references within one element point at, until `allowance` of them are used up.
// What they lead to is not walked, so cycles cost nothing. A reference may dangle in a valid file.
void follow_references(hid_t location, const MemoryType& type, const std::uint8_t* element,
                       unsigned& allowance);

}  // namespace scifuzz::hdf5
