#pragma once

#include <string>

#include "base/bytes.h"
#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

// Opens a copy of a file image. It sets the driver in `access`.
Handle open_image(Bytes image, unsigned mode = H5F_ACC_RDONLY,
                  const Handle& access = Handle{H5Pcreate(H5P_FILE_ACCESS)});

// Opens a file on disk read-only.
Handle open_path(const std::string& path);

// Of the file that holds the object, as it was opened.
std::string file_name(hid_t object);

// Of a writer that has died. From version 3 on, HDF5 refuses a superblock that says it is being
// written, until h5clear has run.
bool opens_when_flushed(Bytes file);

}  // namespace scifuzz::hdf5
