#pragma once

#include "formats/format_map.h"

namespace scifuzz::graphblas {

// A blob has no signature, so its length, type and version must look right.
bool is_blob(Bytes file);

// The header, the block tables and the blocks; within an uncompressed block, indices likewise. The
// blob's length field counts as a checksum, so whatever repairs those keeps it true.
FormatMap map_blob(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::graphblas
