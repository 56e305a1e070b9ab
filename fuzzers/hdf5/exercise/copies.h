// h5copy and h5repack copy objects besides reading them. A valid one may be refused.
#pragma once

#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

// An empty file in memory, with this one's creation properties.
Handle create_file_like(hid_t file);

void copy_objects(hid_t file, hid_t destination);

// Also follows soft links, and merges equal named types. Where references are followed, a valid
// dataset that refers to itself overflows the stack.
void copy_objects_in_depth(hid_t file, bool follows_references, hid_t destination);

}  // namespace scifuzz::hdf5
