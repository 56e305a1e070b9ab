#pragma once

#include "formats/format_map.h"

namespace scifuzz::netcdf {

// FormatMap::resize and FormatMap::sizes_to_try, for a classic file's header.
bool resize_entry(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value);
std::vector<std::uint64_t> entry_sizes(const FormatMap& map, const Field& field);

}  // namespace scifuzz::netcdf
