#pragma once

#include <string>

#include "protocol/outcome.h"

namespace scifuzz::hdf5::roundtrip {

// Prints what a recipe writes, as its model has it, and then the file.
Outcome print_example(const std::string& recipe_path);

}  // namespace scifuzz::hdf5::roundtrip
