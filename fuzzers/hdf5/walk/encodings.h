#pragma once

#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

// MPI programs and Python's pickle send descriptions as bytes. A valid one may be refused.
// Each encodes a description, and decodes that again.
void recode_type(hid_t type);
void recode_space(hid_t space);

}  // namespace scifuzz::hdf5
