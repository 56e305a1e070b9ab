#include "hdf5/exercise/descriptions.h"

#include "base/bytes.h"
#include "hdf5/api/compat.h"
#include "hdf5/api/space.h"
#include "hdf5/exercise/listed_objects.h"
#include "hdf5/exercise/repack.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t largest_encoding = 64 * kibibyte;

bool encode_and_compare(hid_t properties) {
  std::size_t size = 0;
  if (encode_properties(properties, nullptr, &size) < 0 || size > largest_encoding) return false;
  Buffer bytes(size);
  if (encode_properties(properties, bytes.data(), &size) < 0) return false;
  // H5Pdecode is left out, since it leaks the name of any filter.
  return H5Pequal(*Handle{H5Pcopy(properties)}, properties) > 0;
}

void list_chunks([[maybe_unused]] hid_t dataset) {
#if H5_VERSION_GE(1, 14, 1)
  const auto go_on = [](const hsize_t*, unsigned, haddr_t, hsize_t, void* seen) -> int {
    constexpr unsigned most_chunks = 256;
    return ++*static_cast<unsigned*>(seen) < most_chunks ? H5_ITER_CONT : H5_ITER_STOP;
  };
  unsigned seen = 0;
  H5Dchunk_iter(dataset, H5P_DEFAULT, go_on, &seen);
#endif
}

}  // namespace

std::size_t pass_on_descriptions(hid_t file, const std::vector<std::string>& paths) {
  std::size_t equal = 0;
  for_each_object(file, paths, [&](hid_t object, std::size_t /*index*/) {
    if (H5Iget_type(object) != H5I_DATASET) return;
    const Handle creation{H5Dget_create_plist(object)};
    const auto space = Space::describe(H5Dget_space(object));
    if (!creation || !space) return;
    equal += encode_and_compare(*creation);
    if (H5Pget_layout(*creation) == H5D_CHUNKED &&
        is_cheap_to_create(*Handle{H5Dget_type(object)}, *space, *creation))
      list_chunks(object);
  });
  return equal;
}

}  // namespace scifuzz::hdf5
