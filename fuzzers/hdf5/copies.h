#pragma once

// What tools do with an object besides reading it: h5copy and h5repack copy it, and MPI programs
// and Python's pickle send its descriptions as bytes. A valid object may be refused by any of
// these.

#include "hdf5/handle.h"

namespace scifuzz::hdf5 {

// An empty file in memory, with this one's creation properties.
Handle create_file_like(hid_t file);

void copy_objects(hid_t file, hid_t destination);

// Each encodes a description, and decodes that again.
void recode_type(hid_t type);
void recode_space(hid_t space);

}  // namespace scifuzz::hdf5
