#pragma once

#include <hdf5.h>

#include <string>
#include <vector>

namespace scifuzz::hdf5 {

// Passes on what describes each dataset among `paths`, as programs do between processes: encodes
// and compares its creation properties, and lists its chunks. Returns how many sets of
// properties equal their copy.
std::size_t pass_on_descriptions(hid_t file, const std::vector<std::string>& paths);

}  // namespace scifuzz::hdf5
