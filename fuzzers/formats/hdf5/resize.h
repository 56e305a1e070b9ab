#pragma once

#include "formats/format_map.h"

namespace scifuzz::hdf5::map {

// FormatMap::resize and FormatMap::sizes_to_try, for the messages in object headers.
bool resize_message(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value);
std::vector<std::uint64_t> message_sizes(const FormatMap& map, const Field& field);

}  // namespace scifuzz::hdf5::map
