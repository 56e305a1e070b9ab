#include "hdf5/copies.h"

#include <string>

#include "base/bytes.h"
#include "hdf5/compat.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::size_t largest_encoding = 64 * kibibyte;

// `encode(buffer, size)` gives the size first, and then fills a buffer of exactly that.
template <typename Encode>
void recode(Encode encode, hid_t (*decode)(const void*)) {
  std::size_t size = 0;
  if (encode(nullptr, &size) < 0 || size == 0 || size > largest_encoding) return;
  Buffer bytes(size);
  if (encode(bytes.data(), &size) >= 0) const Handle decoded{decode(bytes.data())};
}

}  // namespace

Handle create_file_like(hid_t file) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_fapl_core(*access, 16 * kibibyte, false);
  static unsigned long created = 0;  // See open_image().
  const std::string name = "scifuzz-copy-" + std::to_string(created++);
  const Handle creation{H5Fget_create_plist(file)};
  return Handle{H5Fcreate(name.c_str(), H5F_ACC_TRUNC, *creation, *access)};
}

void copy_objects(hid_t file, hid_t destination) {
  H5Ocopy(file, "/", destination, "copy", H5P_DEFAULT, H5P_DEFAULT);
}

void recode_type(hid_t type) {
  recode([&](void* bytes, std::size_t* size) { return H5Tencode(type, bytes, size); }, decode_type);
}

void recode_space(hid_t space) {
  recode([&](void* bytes, std::size_t* size) { return encode_space(space, bytes, size); },
         H5Sdecode);
}

}  // namespace scifuzz::hdf5
