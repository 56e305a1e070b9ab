#pragma once

#include "base/bytes.h"

namespace scifuzz::hdf5::map {

// Makes the fill value and the layout of the dataset whose header is at `owner` agree with its
// dataspace and its datatype. Values that would have to be indexed anew, or that are many, become
// values that were never written.
void fit_storage(Buffer& file, std::uint64_t owner);

}  // namespace scifuzz::hdf5::map
