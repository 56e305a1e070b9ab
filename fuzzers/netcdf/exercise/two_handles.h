#pragma once

#include <string>

#include "protocol/outcome.h"

namespace scifuzz::netcdf {

enum class ClosedFirst { older, newer };

// Opens a file twice and reads it through both handles. Then closes one, reads through a third,
// and through the one that is left. Returns the outcome of that last read.
Outcome read_through_two_handles(const std::string& path, ClosedFirst closed_first);

}  // namespace scifuzz::netcdf
