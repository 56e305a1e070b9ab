#pragma once

#include "runtime/tool.h"

namespace scifuzz::netcdf {

// netCDF-C's part of `repro check`.
Outcome check(const RunRequest& job);

}  // namespace scifuzz::netcdf
