#include "hdf5/api/file.h"

#include <string>

#include "protocol/status.h"

namespace scifuzz::hdf5 {

Handle open_image(Bytes image, unsigned mode, const Handle& access) {
  const std::size_t growth = mode == H5F_ACC_RDONLY ? 1 : 16 * kibibyte;
  if (image.empty()) note_error("the file is empty");
  if (image.empty() || H5Pset_fapl_core(*access, growth, false) < 0) return {};
  // The library copies the image; its parameter only lacks the const.
  H5Pset_file_image(*access, const_cast<std::uint8_t*>(image.data()), image.size());
  // HDF5 tells images apart by name, and would hand back one that it had failed to close.
  static unsigned long opened = 0;
  const std::string name = "scifuzz-image-" + std::to_string(opened++);
  return Handle{H5Fopen(name.c_str(), mode, *access)};
}

Handle open_path(const std::string& path) {
  // Strips cut across chunks, which the usual 1 MiB would have unpacked again for each one.
  constexpr std::size_t chunk_cache = 64 * mebibyte;
  constexpr std::size_t slots = 10007;
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5Pset_cache(*access, 0, slots, chunk_cache, 1);
  return Handle{H5Fopen(path.c_str(), H5F_ACC_RDONLY, *access)};
}

bool opens_when_flushed(Bytes file) {
  constexpr std::size_t version_offset = 8;
  return !as_text(file).starts_with("\x89HDF") ||
         (file.size() > version_offset && file[version_offset] < 3);
}

std::string file_name(hid_t object) {
  return text_from([&](char* room, std::size_t size) { return H5Fget_name(object, room, size); });
}

}  // namespace scifuzz::hdf5
