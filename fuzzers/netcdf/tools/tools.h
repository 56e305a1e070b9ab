#pragma once

#include "base/bytes.h"
#include "protocol/outcome.h"

namespace scifuzz::netcdf {

// Gives a file that opens and is small to ncdump and nccopy. Each success counts as an object read.
Outcome run_tools(Bytes input);

}  // namespace scifuzz::netcdf
