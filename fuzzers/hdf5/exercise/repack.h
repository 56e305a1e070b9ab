#pragma once

// h5repack and h5py's create_dataset_like make a new dataset from an old one's type, shape and
// creation properties. The library then trusts what a file said as if a program had said it.

#include <hdf5.h>

#include <string>
#include <vector>

#include "hdf5/api/space.h"

namespace scifuzz::hdf5 {

// The library allocates whole chunks, and may index all of the largest shape at once.
bool is_cheap_to_create(hid_t type, const Space& space, hid_t creation);

// Creates each dataset among `paths` again in `destination`, under its position in the list, and
// writes its values there. Returns how many were written. A valid dataset may be refused.
std::size_t repack_datasets(hid_t file, const std::vector<std::string>& paths, hid_t destination);

}  // namespace scifuzz::hdf5
