#pragma once

#include <hdf5.h>

#include <functional>
#include <string>
#include <vector>

#include "hdf5/api/space.h"

namespace scifuzz::hdf5 {

using ChunkStart = std::vector<hsize_t>;  // the position of its first element

struct ChunkCensus {
  bool is_listed = true;  // the whole index could be read
  std::string reason = {};
  std::uint64_t unreached = 0;  // chunks that it lists, and that no position leads to
  bool is_too_sparse = false;   // to look at every position for those
};

// Visits each stored chunk with its size in the file, and reports other positions with a size of 0.
// `places` are those in its fixed or extensible array, if they are known: to list that, the library
// would go through all that the dataset may ever hold.
ChunkCensus for_each_stored_chunk(
    hid_t dataset, const Space& space, const Extents& chunk,
    const std::vector<std::uint64_t>* places,
    const std::function<void(const ChunkStart&, std::uint64_t)>& visit);

}  // namespace scifuzz::hdf5
