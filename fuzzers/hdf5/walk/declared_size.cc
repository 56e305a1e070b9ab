#include "hdf5/walk/declared_size.h"

#include "hdf5/api/space.h"

namespace scifuzz::hdf5 {

DeclaredSize::DeclaredSize() : Visitor(fuzzing_budget) { tries_each_index = false; }

// A chunk is read whole, and an index may be visited up to the largest shape.
Visit DeclaredSize::dataset(const Object& dataset) {
  const auto space = Space::describe(H5Dget_space(dataset.id));
  if (!space) return Visit::failed;
  std::vector<hsize_t> chunk(H5S_MAX_RANK);
  const Handle creation{H5Dget_create_plist(dataset.id)};
  if (creation && H5Pget_layout(*creation) == H5D_CHUNKED)
    H5Pget_chunk(*creation, H5S_MAX_RANK, chunk.data());
  std::uint64_t bytes = H5Tget_size(*Handle{H5Dget_type(dataset.id)});
  for (std::size_t axis = 0; axis < space->shape.size(); ++axis) {
    const bool has_a_limit =
        axis < space->max_shape.size() && space->max_shape[axis] != H5S_UNLIMITED;
    bytes = saturating_multiply(
        bytes, std::max<std::uint64_t>(
                   {space->shape[axis], has_a_limit ? space->max_shape[axis] : 0, chunk[axis], 1}));
  }
  bytes_ = saturating_add(bytes_, bytes);
  return Visit::read;
}

// Its values are within the file.
Visit DeclaredSize::attribute(const Object& /*owner*/, hid_t /*attribute*/,
                              const std::string& /*name*/) {
  return Visit::read;
}

bool DeclaredSize::is_quick_to_print(const Outcome& walked) const {
  return walked.opened && walked.skipped == 0 && bytes_ <= most_printed_bytes;
}

}  // namespace scifuzz::hdf5
