#pragma once

// h5copy and h5repack copy objects besides reading them. A valid one may be refused.

// An empty file in memory, with this one's creation properties.
Handle create_file_like(hid_t file);

void copy_objects(hid_t file, hid_t destination);

}  // namespace scifuzz::hdf5
