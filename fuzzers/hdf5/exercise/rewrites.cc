#include "hdf5/exercise/rewrites.h"

#include <hdf5_hl.h>

#include "hdf5/api/file.h"
#include "hdf5/api/space.h"
#include "hdf5/api/storage.h"
#include "hdf5/api/values.h"
#include "hdf5/exercise/listed_objects.h"
#include "hdf5/exercise/repack.h"

namespace scifuzz::hdf5 {
namespace {

// One more than a header holds by default.
constexpr int entries_added = 9;

bool write_values_again(hid_t dataset) {
  const Handle stored_type{H5Dget_type(dataset)};
  const Handle creation{H5Dget_create_plist(dataset)};
  const auto space = Space::describe(H5Dget_space(dataset));
  const auto type = memory_type_for(*stored_type);
  if (!creation || !space || !type || borrows_values(*creation) ||
      !is_cheap_to_create(*stored_type, *space, *creation)) {
    return false;
  }
  Budget budget = fuzzing_budget;
  Values values{*type, space->elements, budget};
  return values.read_selection(dataset, H5S_ALL, space->shape) == Visit::read &&
         values.write_all(dataset);
}

void attach_first_scale_again(hid_t dataset) {
  if (H5Aexists(dataset, DIMENSION_LIST) <= 0 || H5DSget_num_scales(dataset, 0) <= 0) return;
  Handle scale;
  const auto keep = [](hid_t /*dataset*/, unsigned /*axis*/, hid_t found, void* kept) -> herr_t {
    *static_cast<Handle*>(kept) = Handle{H5Oopen(found, ".", H5P_DEFAULT)};
    return H5_ITER_STOP;
  };
  H5DSiterate_scales(dataset, 0, nullptr, keep, &scale);
  if (scale && H5DSis_attached(dataset, *scale, 0) > 0 && H5DSdetach_scale(dataset, *scale, 0) >= 0)
    H5DSattach_scale(dataset, *scale, 0);
}

void add_entries(hid_t file, hid_t object) {
  const Handle scalar{H5Screate(H5S_SCALAR)};
  for (int entry = 0; entry < entries_added; ++entry) {
    const std::string name = "added " + std::to_string(entry);
    const Handle added{
        H5Acreate2(object, name.c_str(), H5T_NATIVE_INT, *scalar, H5P_DEFAULT, H5P_DEFAULT)};
    H5Olink(object, file, name.c_str(), H5P_DEFAULT, H5P_DEFAULT);
  }
  H5Oset_comment(object, "added");
}

}  // namespace

std::size_t rewrite_objects(Bytes image, const std::vector<std::string>& paths) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5AC_cache_image_config_t with_image{H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION, true, false,
                                       H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE};
  H5Pset_mdc_image_config(*access, &with_image);
  const Handle file = open_image(image, H5F_ACC_RDWR, access);
  if (!file) return 0;
  std::size_t written = 0;
  for_each_object(*file, paths, [&](hid_t object, std::size_t index) {
    if (H5Iget_type(object) == H5I_DATASET) {
      written += write_values_again(object);
      attach_first_scale_again(object);
    }
    if (index + 1 == paths.size()) add_entries(*file, object);
  });
  return written;
}

std::size_t convert_to_old_format(Bytes image, const std::vector<std::string>& paths) {
  const Handle file = open_image(image, H5F_ACC_RDWR);
  if (!file) return 0;
  std::size_t converted = 0;
  for_each_object(*file, paths, [&](hid_t object, std::size_t /*index*/) {
    if (H5Iget_type(object) != H5I_DATASET) return;
    const Handle creation{H5Dget_create_plist(object)};
    const auto space = Space::describe(H5Dget_space(object));
    if (creation && space && is_cheap_to_create(*Handle{H5Dget_type(object)}, *space, *creation))
      converted += H5Dformat_convert(object) >= 0;
  });
  H5Fformat_convert(*file);
  return converted;
}

}  // namespace scifuzz::hdf5
