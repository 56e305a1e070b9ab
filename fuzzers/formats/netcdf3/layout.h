#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf {

// Gives each variable of a classic file the size and the place that its header calls for, and cuts
// or repeats its values to that. Values beyond 16 KiB are left out, as in a file that is cut short.
// `before` is the file in which the variables' stated places still hold.
void lay_out_values(Buffer& file, Bytes before);

}  // namespace scifuzz::netcdf
