#pragma once

#include <functional>
#include <string>
#include <vector>

#include "hdf4/id.h"

namespace scifuzz::seeds {

// Ends the program if a call has failed.
int32 ok(int32 status);

// Starts `<name>.hdf` in the current folder, whose name the library stores, with few descriptors.
// Returns that name.
std::string start_file(const std::string& name);

// Enough for any seed: 0, 1, 2 and so on, as bytes.
void* values();

void write_datasets();
void write_sets();
void write_images();

}  // namespace scifuzz::seeds
