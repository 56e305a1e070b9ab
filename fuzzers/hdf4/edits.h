#pragma once

#include <cstddef>

namespace scifuzz::hdf4 {

// Opens the file for writing, adds to it through each interface, and changes the first dataset and
// the first Vgroup. Any of that may be refused. Returns how many of the changes were not.
std::size_t edit_file(const char* path);

}  // namespace scifuzz::hdf4
