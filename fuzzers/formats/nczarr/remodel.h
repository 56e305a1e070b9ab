#pragma once

#include "formats/format_map.h"

namespace scifuzz::nczarr {

// Changes a value of the JSON, a chunk or the list of members, and writes the archive anew.
bool remodel(const FormatMap& map, Buffer& file, Random& random);

}  // namespace scifuzz::nczarr
