#pragma once

#include "formats/rule.h"

namespace scifuzz::netcdf4 {

inline constexpr std::string_view specification = "NetCDF-4 Format Specification";
inline constexpr std::string_view scales = "HDF5 Dimension Scale Specification";

inline constexpr Rule rules[]{
    {"netcdf4.name.length", "a name has at most 256 bytes", "netcdf.h, NC_MAX_NAME"},
    {"netcdf4.fill_value.type", "a _FillValue has its variable's type",
     "NetCDF Users Guide, attribute conventions", Severity::tolerated},
    {"netcdf4.fill_value.count", "a _FillValue has one element",
     "NetCDF Users Guide, attribute conventions", Severity::tolerated},
    {"netcdf4.attribute.rank", "an attribute has at most one dimension", specification},
    {"netcdf4.attribute.number", "_Netcdf4Dimid and a quantization's digits are one int",
     specification},
    {"netcdf4.attribute.text", "CLASS, NAME and _NCProperties are one string of fixed length",
     scales},
    {"netcdf4.type.atomic",
     "a number or a character has the size and the bits of one of netCDF's types", specification,
     Severity::tolerated},
    {"netcdf4.quantize.digits",
     "only floats are quantized, to no more digits or bits than they have", "nc_def_var_quantize"},
    {"netcdf4.dimid.range", "a dimension's id is not negative", specification},
    {"netcdf4.dimid.unique", "no two dimensions have one id", specification},
    {"netcdf4.coordinates.shape", "_Netcdf4Coordinates has an int for each dimension",
     specification},
    {"netcdf4.coordinates.target", "_Netcdf4Coordinates names dimensions of the file",
     specification},
    {"netcdf4.scale.rank", "a dimension scale has one dimension, or else _Netcdf4Coordinates",
     specification},
    {"netcdf4.scale.list", "DIMENSION_LIST has a list of references for each dimension", scales},
    {"netcdf4.scale.target", "DIMENSION_LIST leads to dimension scales", scales},
    {"netcdf4.scale.length", "a variable has the length of each dimension of fixed size",
     specification},
    {"netcdf4.scale.users", "REFERENCE_LIST pairs references with numbers of dimensions", scales},
};
SCIFUZZ_NAME_RULES(rules)

}  // namespace scifuzz::netcdf4
