#pragma once

#include "formats/format_map.h"

namespace scifuzz::nczarr {

// A zip archive with a group or an array of Zarr's version 2.
bool is_a_store(Bytes file);
// Those members hold JSON.
bool is_metadata(std::string_view name);

// A structure for each member, and a field for each key and simple value of its JSON, or for a
// chunk's bytes. A member that the archive has deflated stays opaque.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::nczarr
