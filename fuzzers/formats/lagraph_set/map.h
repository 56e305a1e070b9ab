#pragma once

#include "formats/format_map.h"

namespace scifuzz::lagraph {

// A .lagraph file is a JSON header, a NUL, and the blobs whose sizes the header lists.
bool is_set(Bytes file);

// The header's keys and values as text, and each blob's own map.
FormatMap map_set(Bytes file, Purpose purpose);

// Gives a part of the header another value, often of another JSON type. It stays JSON.
bool change_header(const FormatMap& map, Buffer& file, Random& random);

}  // namespace scifuzz::lagraph
