#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf {

// Maps a CDF-1, CDF-2 or CDF-5 file: the whole header, and each variable's first run of values.
FormatMap map_classic(Bytes file);

}  // namespace scifuzz::netcdf
