#pragma once

#include "runtime/tool.h"

namespace scifuzz::hdf5 {

// HDF5's part of `repro check`.
Outcome check(const RunRequest& job);

}  // namespace scifuzz::hdf5
