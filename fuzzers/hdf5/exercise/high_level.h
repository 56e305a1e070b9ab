#pragma once

// HDF5's high-level readers. Each gets the room that its own answers call for, and returns how many
// of its reads succeeded.

#include <string>

#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

std::size_t read_table(hid_t file, const std::string& path);
std::size_t read_image(hid_t file, const std::string& path);
// Nothing marks a packet table, so this takes any dataset of one dimension.
std::size_t read_packets(hid_t file, const std::string& path);

}  // namespace scifuzz::hdf5
