#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf4 {

// Any valid file with strings or sequences meets a use after free when it is opened twice (HDF5
// issue 5359), which would hide all else in it. So such a file is opened twice only if it holds
// this name, which a variable now and then gets.
inline constexpr std::string_view asks_for_two_handles = "opened_twice";

// Makes valid HDF5 that netCDF-C would not have written: the attributes that it keeps for itself,
// or a variable that they describe, get another type, shape, name or value.
bool break_convention(const FormatMap& map, Buffer& file, Random& random);

}  // namespace scifuzz::netcdf4
