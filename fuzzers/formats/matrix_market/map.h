#pragma once

#include "formats/format_map.h"

namespace scifuzz::matrix_market {

// In any letter case.
bool has_banner(Bytes file);

// A structure for each line, and a field for each token with the blanks after it.
FormatMap map_file(Bytes file);

bool holds_a_count(const Field& field);  // or an index

}  // namespace scifuzz::matrix_market
