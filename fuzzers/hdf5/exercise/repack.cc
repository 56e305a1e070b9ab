#include "hdf5/exercise/repack.h"

#include <algorithm>
#include <array>

#include "hdf5/api/space.h"
#include "hdf5/api/storage.h"
#include "hdf5/api/values.h"
#include "hdf5/exercise/listed_objects.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::uint64_t most_bytes = 64 * kibibyte;

bool repack(hid_t dataset, hid_t destination, const std::string& name) {
  const Handle stored_type{H5Dget_type(dataset)};
  const Handle creation{H5Dget_create_plist(dataset)};
  const auto space = Space::describe(H5Dget_space(dataset));
  const auto type = memory_type_for(*stored_type);
  if (!creation || !space || !type || type->holds_references() || borrows_values(*creation) ||
      !is_cheap_to_create(*stored_type, *space, *creation)) {
    return false;
  }
  Budget budget = fuzzing_budget;
  Values values{*type, space->elements, budget};
  if (values.read_selection(dataset, H5S_ALL, space->shape) != Visit::read) return false;

  const Handle new_type{H5Tcopy(*stored_type)};
  if (H5Tcommitted(*stored_type) > 0)
    H5Tcommit_anon(destination, *new_type, H5P_DEFAULT, H5P_DEFAULT);
  const Handle copy{H5Dcreate2(destination, name.c_str(), *new_type, *space->id, H5P_DEFAULT,
                               *creation, H5P_DEFAULT)};
  return copy && values.write_all(*copy);
}

}  // namespace

bool is_cheap_to_create(hid_t type, const Space& space, hid_t creation) {
  std::array<hsize_t, H5S_MAX_RANK> chunk{};
  if (H5Pget_layout(creation) == H5D_CHUNKED) H5Pget_chunk(creation, H5S_MAX_RANK, chunk.data());
  std::uint64_t bytes = H5Tget_size(type);
  for (std::size_t axis = 0; axis < space.max_shape.size(); ++axis) {
    const std::uint64_t limit = space.max_shape[axis] == H5S_UNLIMITED ? 1 : space.max_shape[axis];
    bytes = saturating_multiply(
        bytes, std::max<std::uint64_t>({space.shape[axis], limit, chunk[axis], 1}));
  }
  return bytes <= most_bytes;
}

std::size_t repack_datasets(hid_t file, const std::vector<std::string>& paths, hid_t destination) {
  std::size_t written = 0;
  for_each_object(file, paths, [&](hid_t object, std::size_t index) {
    if (H5Iget_type(object) == H5I_DATASET)
      written += repack(object, destination, std::to_string(index));
  });
  return written;
}

}  // namespace scifuzz::hdf5
