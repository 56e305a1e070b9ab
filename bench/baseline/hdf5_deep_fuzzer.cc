// What the deepest harness that has been proposed for HDF5 on OSS-Fuzz does: it walks 8 levels of
// groups, and reads attributes and small datasets.
#include "hdf5/api/compat.h"
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "runtime/target.h"

namespace {

using scifuzz::hdf5::Handle;

constexpr unsigned deepest_level = 8;
constexpr unsigned most_objects = 256;
constexpr std::uint64_t largest_read = 64 * scifuzz::kibibyte;

struct Progress {
  unsigned level = 0;
  unsigned objects = 0;
};

template <typename Read>
void read_if_small(const Handle& stored_type, const Handle& space, Read read) {
  const Handle type{H5Tget_native_type(*stored_type, H5T_DIR_DEFAULT)};
  const hssize_t count = H5Sget_simple_extent_npoints(*space);
  if (!type || count <= 0) return;
  const std::uint64_t size =
      scifuzz::saturating_multiply(static_cast<std::uint64_t>(count), H5Tget_size(*type));
  if (size == 0 || size > largest_read) return;
  scifuzz::Buffer values(size);
  if (read(*type, values.data()) >= 0) H5Dvlen_reclaim(*type, *space, H5P_DEFAULT, values.data());
}

herr_t read_attribute(hid_t owner, const char* name, const H5A_info_t* /*info*/, void* /*state*/) {
  const Handle attribute{H5Aopen(owner, name, H5P_DEFAULT)};
  read_if_small(Handle{H5Aget_type(*attribute)}, Handle{H5Aget_space(*attribute)},
                [&](hid_t type, void* values) { return H5Aread(*attribute, type, values); });
  return H5_ITER_CONT;
}

herr_t visit(hid_t parent, const char* name, const H5L_info_t* /*link*/, void* state) {
  auto& progress = *static_cast<Progress*>(state);
  if (++progress.objects > most_objects) return H5_ITER_STOP;
  const Handle object{H5Oopen(parent, name, H5P_DEFAULT)};
  if (!object) return H5_ITER_CONT;
  H5Aiterate2(*object, H5_INDEX_NAME, H5_ITER_INC, nullptr, read_attribute, nullptr);
  if (H5Iget_type(*object) == H5I_DATASET) {
    read_if_small(Handle{H5Dget_type(*object)}, Handle{H5Dget_space(*object)},
                  [&](hid_t type, void* values) {
                    return H5Dread(*object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
                  });
  } else if (H5Iget_type(*object) == H5I_GROUP && progress.level < deepest_level) {
    ++progress.level;
    H5Literate(*object, H5_INDEX_NAME, H5_ITER_INC, nullptr, visit, state);
    --progress.level;
  }
  return H5_ITER_CONT;
}

}  // namespace

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  const Handle file = hdf5::open_image(input);
  if (!file) return Outcome::rejected;
  Progress progress;
  visit(*file, "/", nullptr, &progress);
  return {};
}
