#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

using SourcePattern = std::pair<std::string, std::string>;  // of a file, and of a dataset in it

// Of a virtual dataset, each with the numbers of the mappings that have it.
std::map<SourcePattern, std::vector<std::size_t>> source_patterns(hid_t creation_properties);

// In a pattern %b stands for the number of a block, and %% for the sign.
std::string of_block(const std::string& pattern, std::uint64_t block);

// Where HDF5 looks for a file that `naming_file` names: at an absolute name, beside that file, and
// in the current folder.
std::array<std::filesystem::path, 3> places_of(const std::filesystem::path& name,
                                               const std::filesystem::path& naming_file);

}  // namespace scifuzz::hdf5
