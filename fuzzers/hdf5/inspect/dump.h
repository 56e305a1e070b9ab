#pragma once

#include <hdf5.h>

#include "protocol/outcome.h"

namespace scifuzz::hdf5 {

// Prints every dataset and attribute, a strip at a time. docs/values.md describes the output.
Outcome dump(hid_t file);

}  // namespace scifuzz::hdf5
