// Files that are named like ours, and have no signature.
#pragma once

#include <optional>

#include "io/files.h"

namespace scifuzz::repro {

// Such as "is a zip archive" or "starts with zeros".
std::string content_in_words(std::string_view start);

// The first part of the set, where the file is a later one of HDF5's split, multi or family driver.
std::optional<fs::path> first_part_beside(const fs::path& file);

}  // namespace scifuzz::repro
