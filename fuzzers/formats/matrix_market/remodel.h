#pragma once

#include "formats/format_map.h"

namespace scifuzz::matrix_market {

// Gives a token another value of its kind, or repeats, drops or respells a line.
bool remodel(const FormatMap& map, Buffer& file, Random& random);

}  // namespace scifuzz::matrix_market
