#pragma once

// What tools do with an object besides reading it: h5copy and h5repack copy it, and MPI programs
// and Python's pickle send its descriptions as bytes. A valid object may be refused by any of
// these.

#include <hdf5.h>

namespace scifuzz::hdf5 {

// Copies all objects into a new file in memory that is created as this one was.
void copy_objects(hid_t file);

// Each encodes a description, and decodes that again.
void recode_type(hid_t type);
void recode_space(hid_t space);

}  // namespace scifuzz::hdf5
