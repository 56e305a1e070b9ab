// netCDF-C's types have HDF5's layouts in memory, so one renderer serves both.
#pragma once

#include <netcdf.h>

#include "hdf5/api/memory_type.h"

namespace scifuzz::netcdf {

// Empty when the library cannot describe the type. It has no id.
std::optional<hdf5::MemoryType> layout_of(int group, nc_type type);

// Whether both lay values out alike, and so render them alike.
bool are_alike(const hdf5::MemoryType& left, const hdf5::MemoryType& right);

}  // namespace scifuzz::netcdf
