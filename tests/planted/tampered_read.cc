// Linked into a round trip with --wrap, it plants a silent wrong value in HDF5.
#include <hdf5.h>

#include <cstdlib>

extern "C" {

herr_t __real_H5Dread(hid_t dataset, hid_t type, hid_t in_memory, hid_t in_file, hid_t transfer,
                      void* values);

herr_t __wrap_H5Dread(hid_t dataset, hid_t type, hid_t in_memory, hid_t in_file, hid_t transfer,
                      void* values) {
  const herr_t status = __real_H5Dread(dataset, type, in_memory, in_file, transfer, values);
  if (status >= 0 && H5Tget_class(type) == H5T_INTEGER && H5Sget_select_npoints(in_file) > 0) {
    *static_cast<unsigned char*>(values) ^= 1;
  }
  return status;
}

herr_t __real_H5Adelete(hid_t owner, const char* name);

herr_t __wrap_H5Adelete(hid_t owner, const char* name) {
  return std::getenv("KEEP_ATTRIBUTES") != nullptr ? 0 : __real_H5Adelete(owner, name);
}
}
