#pragma once

#include "formats/format_map.h"

namespace scifuzz::matrix_market {

// The roles of fields.
enum class Token { format = 1, field, symmetry, type, count, value };

// In any letter case, and after any blanks.
bool has_banner(Bytes file);

// A structure for each line, and a field for each token with the blanks after it.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::matrix_market
