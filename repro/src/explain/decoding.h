#pragma once

#include "replay/fault.h"

namespace scifuzz::repro {

// The library's stack where it first reads these bytes of a file, other than to copy them or for a
// checksum; failing that, where it last copies them. It starts at the first function that is no
// helper. Empty unless the libraries were built from source with a sanitizer.
Stack where_decoded(const Fault& fault, Executor& executor, Bytes file, Range field);

}  // namespace scifuzz::repro
