#pragma once

#include <array>
#include <utility>

#include "formats/grb/file.h"

namespace scifuzz::seeds {

inline constexpr std::size_t double_type = 10;

// With their names in the seeds' files.
inline constexpr std::array<std::pair<graphblas::Layout, const char*>, 4> layouts{
    {{graphblas::Layout::hypersparse, "hyper"},
     {graphblas::Layout::sparse, "sparse"},
     {graphblas::Layout::bitmap, "bitmap"},
     {graphblas::Layout::full, "full"}}};

}  // namespace scifuzz::seeds
