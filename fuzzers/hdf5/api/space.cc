#include "hdf5/api/space.h"

#include <algorithm>
#include <vector>

#include "base/bytes.h"

namespace scifuzz::hdf5 {

// hsize_t is unsigned long long before HDF5 1.12.
using Sizes = std::vector<hsize_t>;

std::optional<Space> Space::describe(hid_t new_id) {
  Space space;
  space.id = Handle{new_id};
  const int rank = space.id ? H5Sget_simple_extent_ndims(new_id) : -1;
  if (rank < 0 || rank > H5S_MAX_RANK) return {};
  Sizes shape(static_cast<std::size_t>(rank));
  Sizes max_shape(shape.size());
  if (H5Sget_simple_extent_dims(new_id, shape.data(), max_shape.data()) < 0) return {};
  if (H5Sget_simple_extent_type(new_id) == H5S_NULL) shape = max_shape = {0};
  space.shape.assign(shape.begin(), shape.end());
  space.max_shape.assign(max_shape.begin(), max_shape.end());
  space.elements = std::max(element_count(shape),
                            static_cast<std::uint64_t>(H5Sget_simple_extent_npoints(new_id)));
  return space;
}

bool Space::select(const Slab& slab, std::uint64_t stride) const {
  if (shape.empty()) return H5Sselect_all(*id) >= 0;
  const Sizes start(slab.start.begin(), slab.start.end());
  const Sizes count(slab.count.begin(), slab.count.end());
  const Sizes strides(shape.size(), stride);
  return H5Sselect_hyperslab(*id, H5S_SELECT_SET, start.data(), strides.data(), count.data(),
                             nullptr) >= 0;
}

}  // namespace scifuzz::hdf5
