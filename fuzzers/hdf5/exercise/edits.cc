#include "hdf5/exercise/edits.h"

#include <algorithm>

#include "hdf5/api/file.h"
#include "hdf5/api/space.h"
#include "hdf5/api/storage.h"
#include "hdf5/exercise/listed_objects.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

// A new row is filled in, however long the file says that it is.
constexpr std::uint64_t most_elements_added = 4096;

constexpr int one = 1;

void edit_attributes(hid_t object) {
  const Handle scalar{H5Screate(H5S_SCALAR)};
  if (const Handle added{
          H5Acreate2(object, "added", H5T_NATIVE_INT, *scalar, H5P_DEFAULT, H5P_DEFAULT)}) {
    H5Awrite(*added, H5T_NATIVE_INT, &one);
  }
  H5Arename(object, "added", "renamed");
  H5Adelete_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, 0, H5P_DEFAULT);
  H5Adelete(object, "renamed");
}

void edit_links(hid_t group) {
  H5Lcreate_soft("/", group, "added", H5P_DEFAULT, H5P_DEFAULT);
  H5Lmove(group, "added", group, "renamed", H5P_DEFAULT, H5P_DEFAULT);
}

void write_last_element(hid_t dataset) {
  const auto space = Space::describe(H5Dget_space(dataset));
  if (!space || element_count(space->shape) == 0) return;
  Slab last{space->shape, Extents(space->shape.size(), 1)};
  for (std::uint64_t& index : last.start) --index;
  const Handle scalar{H5Screate(H5S_SCALAR)};
  if (space->select(last)) {
    H5Dwrite(dataset, H5T_NATIVE_INT, *scalar, *space->id, H5P_DEFAULT, &one);
  }
}

// HDF5 2 allows a chunk of any size, and rightly allocates all of it for one element.
bool has_vast_chunks(hid_t dataset, hid_t creation) {
  if (H5Pget_layout(creation) != H5D_CHUNKED) return false;
  std::vector<hsize_t> chunk(H5S_MAX_RANK, 1);
  H5Pget_chunk(creation, H5S_MAX_RANK, chunk.data());
  const std::size_t element = H5Tget_size(*Handle{H5Dget_type(dataset)});
  return saturating_multiply(element_count(chunk), element) >> 32 != 0;
}

void edit_values(hid_t dataset) {
  const Handle creation{H5Dget_create_plist(dataset)};
  const auto space = Space::describe(H5Dget_space(dataset));
  if (!creation || !space || borrows_values(*creation)) return;
  std::vector<hsize_t> shape(space->shape.begin(), space->shape.end());
  const bool resizable = !shape.empty() && shape[0] > 0 &&
                         H5Pget_layout(*creation) == H5D_CHUNKED &&
                         space->elements / shape[0] <= most_elements_added;
  if (resizable) {
    ++shape[0];
    H5Dset_extent(dataset, shape.data());
  }
  if (!has_vast_chunks(dataset, *creation)) write_last_element(dataset);
  if (resizable) {
    shape[0] -= std::min<hsize_t>(shape[0] - 1, 3);
    H5Dset_extent(dataset, shape.data());
  }
}

// A string of variable length goes into a global heap.
bool add_dataset(hid_t group, const char* name, hid_t creation) {
  const hsize_t length = 1;
  const Handle space{H5Screate_simple(1, &length, nullptr)};
  const Handle type{H5Tcopy(H5T_C_S1)};
  H5Tset_size(*type, H5T_VARIABLE);
  const Handle dataset{H5Dcreate2(group, name, *type, *space, H5P_DEFAULT, creation, H5P_DEFAULT)};
  return dataset && H5Dwrite(*dataset, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &name) >= 0;
}

}  // namespace

std::size_t append_objects(Bytes image, const std::vector<std::string>& paths) {
  const Handle file = open_image(image, H5F_ACC_RDWR);
  if (!file) return 0;
  for_each_object(*file, paths,
                  [](hid_t object, std::size_t /*index*/) { edit_attributes(object); });
  // Some valid files take no new link, and HDF5 then leaks the object that it was meant for.
  if (H5Lcreate_soft("/", *file, "link", H5P_DEFAULT, H5P_DEFAULT) < 0) return 0;
  const Handle chunked{H5Pcreate(H5P_DATASET_CREATE)};
  const hsize_t length = 1;
  H5Pset_chunk(*chunked, 1, &length);
  const Handle group{H5Gcreate2(*file, "appended", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)};
  const bool has_contiguous = add_dataset(*file, "contiguous", H5P_DEFAULT);
  const bool has_chunked = group && add_dataset(*group, "chunked", *chunked);
  H5Fflush(*file, H5F_SCOPE_LOCAL);
  H5Ldelete(*file, "contiguous", H5P_DEFAULT);
  return std::size_t{has_contiguous} + std::size_t{has_chunked};
}

std::size_t edit_objects(Bytes image, const std::vector<std::string>& paths) {
  const Handle file = open_image(image, H5F_ACC_RDWR);
  if (!file) return 0;
  for_each_object(*file, paths, [](hid_t object, std::size_t /*index*/) {
    edit_attributes(object);
    if (H5Iget_type(object) == H5I_GROUP) edit_links(object);
    if (H5Iget_type(object) == H5I_DATASET) edit_values(object);
  });
  const auto unlinked = std::count_if(paths.rbegin(), paths.rend(), [&](const std::string& path) {
    note_object(path);
    return H5Ldelete(*file, path.c_str(), H5P_DEFAULT) >= 0;
  });
  note_object("");
  return static_cast<std::size_t>(unlinked);
}

}  // namespace scifuzz::hdf5
