#pragma once

#include "netcdf/api/file.h"

namespace scifuzz::netcdf {

// Copies a small file's groups, dimensions, types, attributes and first variables into a netCDF-4
// file in memory, as nccopy would. A valid file may refuse any of this. Returns how many variables
// were copied.
std::size_t copy_file(const File& file);

}  // namespace scifuzz::netcdf
