#pragma once

#include <string>
#include <vector>

#include "hdf5/api/handle.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {

// Opens each of `paths` in turn, and calls use(object, its position in the list). One that does not
// open is left out.
template <typename Use>
void for_each_object(hid_t file, const std::vector<std::string>& paths, Use use) {
  for (std::size_t index = 0; index < paths.size(); ++index) {
    note_object(paths[index]);
    if (const Handle object{H5Oopen(file, paths[index].c_str(), H5P_DEFAULT)}) use(*object, index);
  }
  note_object("");
}

}  // namespace scifuzz::hdf5
