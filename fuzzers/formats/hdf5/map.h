#pragma once

#include <optional>

#include "formats/format_map.h"

namespace scifuzz::hdf5 {

// A user block may come first, so the superblock is at 0, 512, 1024, 2048 and so on.
std::optional<std::uint64_t> find_superblock(Bytes file);

// Maps what is reachable from the superblock, whatever the checksums say. docs/formats.md lists
// the structures.
FormatMap map_file(Bytes file);

}  // namespace scifuzz::hdf5
