#pragma once

#include "formats/format_map.h"

namespace scifuzz::hdf5::map {

// FormatMap::resize, for the messages in object headers.
bool resize_message(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value);

}  // namespace scifuzz::hdf5::map
