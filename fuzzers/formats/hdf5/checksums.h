#pragma once

#include "base/bytes.h"

namespace scifuzz::hdf5 {

// Bob Jenkins's lookup3 with an initial value of zero, which guards metadata.
std::uint32_t lookup3(Bytes bytes);

// The filter for chunks: Fletcher's sums over big-endian pairs of bytes.
std::uint32_t fletcher32(Bytes bytes);

}  // namespace scifuzz::hdf5
