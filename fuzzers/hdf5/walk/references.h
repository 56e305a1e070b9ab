#pragma once

#include <cstdint>
#include <functional>

#include "hdf5/api/memory_type.h"

namespace scifuzz::hdf5 {

// Gives `visit` the type and the bytes of each reference within one element, until it returns
// false. Returns whether it came to the end.
bool for_each_reference(const MemoryType& type, const std::uint8_t* element,
                        const std::function<bool(const MemoryType&, const std::uint8_t*)>& visit);

// Opens what the references within one element point at, until `allowance` of them are used up.
// What they lead to is not walked, so cycles cost nothing. A reference may dangle in a valid file.
void follow_references(hid_t location, const MemoryType& type, const std::uint8_t* element,
                       unsigned& allowance);

// The path that an H5R_ref_t leads to, with its attribute. Empty where it leads nowhere.
std::string target_of_reference(const std::uint8_t* element);

}  // namespace scifuzz::hdf5
