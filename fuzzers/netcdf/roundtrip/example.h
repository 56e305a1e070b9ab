#pragma once

#include <string>

#include "protocol/outcome.h"

namespace scifuzz::netcdf::roundtrip {

// Prints what a recipe writes, as its model has it, and then the file.
Outcome print_example(const std::string& recipe_path);

}  // namespace scifuzz::netcdf::roundtrip
