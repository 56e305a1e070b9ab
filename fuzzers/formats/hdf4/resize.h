#pragma once

#include "formats/format_map.h"

namespace scifuzz::hdf4 {

// As FormatMap::resize and sizes_to_try: for a name, a Vgroup's members, a dataset's rank, and a
// whole record. The record moves to the end of the file.
bool resize_record(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value);
std::vector<std::uint64_t> record_sizes(const FormatMap& map, const Field& field);

}  // namespace scifuzz::hdf4
