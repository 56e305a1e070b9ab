#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf {

// FormatMap::resize, for a classic file's header.
bool resize_entry(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value);

}  // namespace scifuzz::netcdf
