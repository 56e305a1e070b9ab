#pragma once

#include <string>

#include "hdf5/api/memory_type.h"
#include "protocol/outcome.h"

namespace scifuzz::hdf5 {

// The list of `count` elements, as `repro conform` wants it. References count from `location`.
std::string spell(const MemoryType& type, const void* first, std::uint64_t count,
                  hid_t location = H5I_INVALID_HID);

// Prints every object under each of its paths. The first failure ends it.
Outcome describe(hid_t file);

}  // namespace scifuzz::hdf5
