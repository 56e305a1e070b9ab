#include "hdf5/exercise/copies.h"

#include <string>

#include "base/bytes.h"

namespace scifuzz::hdf5 {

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

void copy_objects_in_depth(hid_t file, bool follows_references, hid_t destination) {
  const Handle options{H5Pcreate(H5P_OBJECT_COPY)};
  H5Pset_copy_object(*options, H5O_COPY_EXPAND_SOFT_LINK_FLAG |
                                   (follows_references ? H5O_COPY_EXPAND_REFERENCE_FLAG : 0) |
                                   H5O_COPY_MERGE_COMMITTED_DTYPE_FLAG);
  // The second copy finds the types of the first.
  for (const char* name : {"first", "second"})
    H5Ocopy(file, "/", destination, name, *options, H5P_DEFAULT);
}

}  // namespace scifuzz::hdf5
