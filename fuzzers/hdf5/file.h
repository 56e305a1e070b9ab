#pragma once

#include "hdf5/handle.h"
#include "support/bytes.h"

namespace scifuzz::hdf5 {

// Opens a file image read-only.
Handle open_image(Bytes image);

}  // namespace scifuzz::hdf5
