#pragma once

#include <cstdint>

#include "hdf5/api/memory_type.h"

namespace scifuzz::hdf5 {

// Opens what the references within one element point at, until `allowance` of them are used up.
// What they lead to is not walked, so cycles cost nothing. A reference may dangle in a valid file.
void follow_references(hid_t location, const MemoryType& type, const std::uint8_t* element,
                       unsigned& allowance);

// The path that an H5R_ref_t leads to, with its attribute. Empty where it leads nowhere.
std::string target_of_reference(const std::uint8_t* element);

}  // namespace scifuzz::hdf5
