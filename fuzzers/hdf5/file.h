#pragma once

#include <string>

#include "hdf5/handle.h"
#include "support/bytes.h"

namespace scifuzz::hdf5 {

// Opens a file image read-only.
Handle open_image(Bytes image);

// Opens a file on disk read-only.
Handle open_path(const std::string& path);

}  // namespace scifuzz::hdf5
