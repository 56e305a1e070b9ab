#pragma once

#include <hdf5.h>

namespace scifuzz::hdf5 {

// Whether a dataset with these creation properties takes its values from outside itself: from
// external files, or as a virtual dataset.
inline bool borrows_values(hid_t creation_properties) {
  return H5Pget_external_count(creation_properties) != 0 ||
         H5Pget_layout(creation_properties) == H5D_VIRTUAL;
}

}  // namespace scifuzz::hdf5
