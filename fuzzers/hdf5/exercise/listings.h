#pragma once

#include <hdf5.h>

#include <cstddef>

namespace scifuzz::hdf5 {

// Lists a small file's links and objects in each of the library's ways, and reports a wrong value
// where two lists differ. Returns how many it has compared: none if a way fails, or if the file is
// damaged so that the ways may rightly disagree.
std::size_t compare_listings(hid_t file);

}  // namespace scifuzz::hdf5
