#pragma once

#include "formats/rule.h"

namespace scifuzz::netcdf {

inline constexpr std::string_view grammar = "Classic Format Specification, the grammar";

inline constexpr Rule classic_rules[]{
    {"netcdf3.header.fits", "the header ends within the file", grammar},
    {"netcdf3.records", "the number of records is not negative", grammar},
    {"netcdf3.list.tag", "a list has the tag of its kind, or zero if it is empty", grammar},
    {"netcdf3.list.count", "a list has no more entries than the file has room for", grammar},
    {"netcdf3.name.empty", "a name is not empty", grammar},
    {"netcdf3.name.length", "a name has at most 256 bytes", "netcdf.h, NC_MAX_NAME"},
    {"netcdf3.name.characters", "a name has no slash, control character or space at its end",
     "Classic Format Specification, note on names", Severity::tolerated},
    {"netcdf3.name.unique", "no two entries of a list have one name",
     "NetCDF Users Guide, the data model"},
    {"netcdf3.type", "a type is one of 1 to 6, or in CDF-5 of 1 to 11", grammar},
    {"netcdf3.dimension.length", "a dimension's length is within its format's range",
     "NetCDF Users Guide, format limitations"},
    {"netcdf3.dimension.unlimited", "at most one dimension is unlimited", grammar},
    {"netcdf3.attribute.length", "an attribute's values end within the file", grammar},
    {"netcdf3.fill_value.type", "a _FillValue has its variable's type",
     "Classic Format Specification, note on fill values", Severity::tolerated},
    {"netcdf3.fill_value.count", "a _FillValue has one element",
     "Classic Format Specification, note on fill values", Severity::tolerated},
    {"netcdf3.variable.rank", "a variable has at most 1,024 dimensions",
     "netcdf.h, NC_MAX_VAR_DIMS"},
    {"netcdf3.variable.dimension", "a dimension id names a dimension of the file", grammar},
    {"netcdf3.variable.unlimited", "only a variable's first dimension may be unlimited", grammar},
    {"netcdf3.variable.size", "a variable's size is that of its shape and type",
     "Classic Format Specification, note on vsize", Severity::tolerated},
    {"netcdf3.variable.large", "a variable's size in bytes fits into a signed 64-bit number",
     "NetCDF Users Guide, format limitations"},
    {"netcdf3.values.order", "values follow the header in its order, the records last", grammar},
    {"netcdf3.values.fit", "the file holds all the values that its header declares", grammar},
};
SCIFUZZ_NAME_RULES(classic_rules)

}  // namespace scifuzz::netcdf
