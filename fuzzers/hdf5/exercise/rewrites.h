#pragma once

// Larger changes than those of edits.h. Each works on a copy of the image, and a valid file may
// refuse any of it.

#include <string>
#include <vector>

#include "base/bytes.h"

namespace scifuzz::hdf5 {

// Writes the values of these objects over themselves, and detaches and attaches their scales.
// Gives the last one enough attributes, and the root enough links, for a dense index, and closes
// the file with an image of its cache. Returns how many datasets were written.
std::size_t rewrite_objects(Bytes image, const std::vector<std::string>& paths);

// Takes the chunk indexes and the superblock back to the old format, as h5format_convert does.
// Returns how many datasets agreed to that.
std::size_t convert_to_old_format(Bytes image, const std::vector<std::string>& paths);

}  // namespace scifuzz::hdf5
