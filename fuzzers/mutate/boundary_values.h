#pragma once

#include <vector>

#include "formats/format_map.h"

namespace scifuzz {

// The values that readers are most likely to mishandle in an integer field of this kind: in rising
// order, within the field's width, and without the value that it has.
std::vector<std::uint64_t> boundary_values(const FormatMap& map, Bytes file, const Field& field);

}  // namespace scifuzz
