#pragma once

// Programs also open a file from elsewhere to append to it or to tidy it. Only then does HDF5
// decode the file's lists of free space, and trust its indexes enough to change them.

#include <string>
#include <vector>

#include "base/bytes.h"

namespace scifuzz::hdf5 {

// In a copy of the image, adds to each of these objects, takes from it, and at last unlinks it.
// A group comes before its members. A valid file may refuse any of this. Returns how many were
// unlinked.
std::size_t edit_objects(Bytes image, const std::vector<std::string>& paths);

// In a copy of the image, gives these objects an attribute, and the root a group and datasets of
// each kind of storage. None of that takes longer where the file declares more. Returns how many
// datasets were written.
std::size_t append_objects(Bytes image, const std::vector<std::string>& paths);

}  // namespace scifuzz::hdf5
