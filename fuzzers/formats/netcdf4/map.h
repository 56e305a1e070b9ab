#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf4 {

// Only netCDF-C writes these.
inline constexpr std::array<std::string_view, 5> marks{"_NCProperties", "_Netcdf4Dimid",
                                                       "_Netcdf4Coordinates", "_nc3_strict",
                                                       "This is a netCDF dimension"};

// A variable that has a dimension's name and is not its coordinate is stored with this.
inline constexpr std::string_view non_coordinate_prefix = "_nc4_non_coord_";

// HDF5's map, with the breaches of netCDF's conventions too. Other programs may use its names as
// they like, so in a file without the marks only the rules on _FillValue hold.
FormatMap map_file(Bytes file, Purpose purpose);

}  // namespace scifuzz::netcdf4
