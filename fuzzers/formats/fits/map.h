#pragma once

#include <functional>

#include "formats/format_map.h"

namespace scifuzz::fits {

// Also where it is gzipped.
bool is_fits(Bytes file);

// A structure for each card and each HDU's data. Of a gzipped file it lists only the stream.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

// The subject of a breach is the number of its HDU, from 1.
struct Checked {
  FormatMap map;
  std::uint64_t checksummed = 0;  // bytes of data
};
Checked check_file(Bytes file, const std::function<void()>& on_progress);

// Gives a card another value, or adds one.
bool remodel(const FormatMap& map, Buffer& file, Random& random);

}  // namespace scifuzz::fits
