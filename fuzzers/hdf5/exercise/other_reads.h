#pragma once

// The ways of reading that the walk does not take, and that only a small sound file makes cheap.

#include <hdf5.h>

#include <string>
#include <vector>

namespace scifuzz::hdf5 {

// Has the library visit every link and object by itself. Of each dataset among `paths`, reads the
// type as text, the first chunk as it is stored, and the values as other types: numbers as every
// native one, and of a compound its first member alone. A valid file may refuse any of this.
// Returns how many reads succeeded.
std::size_t read_in_other_ways(hid_t file, const std::vector<std::string>& paths);

}  // namespace scifuzz::hdf5
