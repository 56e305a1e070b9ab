#pragma once

#include <string>

#include "protocol/outcome.h"

namespace scifuzz::netcdf {

// Prints the lines of a file's view between FILE and END. docs/values.md describes them.
Outcome view(const std::string& path);

// As Python's repr() has it.
std::string python_repr(double number);

}  // namespace scifuzz::netcdf
