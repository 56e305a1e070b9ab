#pragma once

#include "formats/map_cursor.h"

namespace scifuzz::hdf4 {

// Where a descriptor points.
struct Element : Range {
  std::uint64_t tag = 0;
};

// One of an unknown kind becomes a single field of data.
void map_record(MapDraft& draft, const Element& element);

}  // namespace scifuzz::hdf4
