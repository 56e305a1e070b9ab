#pragma once

#include "formats/map_cursor.h"

namespace scifuzz::graphblas {

// The indices near either end are fields of their own, and `width` zero stands for opaque bytes.
void map_array(Cursor& outer, std::string_view name, std::uint64_t bytes, std::uint64_t width);

}  // namespace scifuzz::graphblas
