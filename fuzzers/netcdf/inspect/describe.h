#pragma once

#include <string>

#include "protocol/outcome.h"

namespace scifuzz::netcdf {

// Prints a file in the form that `repro conform` wants. Any failure rejects it.
Outcome describe(const std::string& path);

}  // namespace scifuzz::netcdf
