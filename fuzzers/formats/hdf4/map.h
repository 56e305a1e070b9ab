#pragma once

#include "formats/format_map.h"

namespace scifuzz::hdf4 {

inline constexpr std::string_view magic = "\x0e\x03\x13\x01";

inline bool is_hdf4(Bytes file) { return as_text(file).starts_with(magic); }

// The blocks of data descriptors, and the record that each descriptor points to.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

// The size that the descriptors call for. It reads nothing else.
std::uint64_t needed_size(Bytes file);

}  // namespace scifuzz::hdf4
