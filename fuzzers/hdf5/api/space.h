#pragma once

#include <cstdint>
#include <optional>

#include "base/strips.h"
#include "hdf5/api/handle.h"

namespace scifuzz::hdf5 {

struct Space {
  Handle id;
  Extents shape;  // {0} for a null dataspace
  Extents max_shape;
  std::uint64_t elements = 0;  // the larger of the library's count and the shape's product

  // Takes ownership of `new_id`.
  static std::optional<Space> describe(hid_t new_id);

  // With `stride`, which then applies to every axis, `slab.count` counts the steps.
  [[nodiscard]] bool select(const Slab& slab, std::uint64_t stride = 1) const;
};

}  // namespace scifuzz::hdf5
