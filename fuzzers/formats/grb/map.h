#pragma once

#include "formats/format_map.h"

namespace scifuzz::graphblas {

// Either dialect of .grb: the header, the first and last indices of each array, and the
// values.
FormatMap map_grb(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::graphblas
