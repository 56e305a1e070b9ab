#pragma once

#include "base/bytes.h"
#include "protocol/outcome.h"

namespace scifuzz::hdf5 {

// Reads the file again with caches too small for it, so that it behaves as a large file does:
// metadata is evicted and loaded again, chunks bypass their cache, and pages are buffered.
Outcome read_with_tight_caches(Bytes image);

}  // namespace scifuzz::hdf5
