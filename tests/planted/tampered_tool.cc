// Linked into a tool with --wrap, it plants in HDF5 the fault that PLANTED_FAULT names.
#include <hdf5.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

extern "C" {

herr_t __real_H5Dread(hid_t dataset, hid_t type, hid_t in_memory, hid_t in_file, hid_t transfer,
                      void* values);

herr_t __wrap_H5Dread(hid_t dataset, hid_t type, hid_t in_memory, hid_t in_file, hid_t transfer,
                      void* values) {
  static void* volatile block = nullptr;
  const std::string_view fault = std::getenv("PLANTED_FAULT");
  if (fault == "Crash") *static_cast<volatile int*>(block) = 1;
  while (fault == "Hang") pause();
  if (fault == "Leak") block = std::malloc(9);
  if (fault == "OversizedAllocation") block = std::malloc(8UL << 30);
  if (fault == "Abort") std::abort();
  if (fault == "OutputCutShort") _exit(0);
  if (fault == "RefusingAValidFile") return -1;
  if (fault == "DoingNothing") return 0;
  const herr_t status = __real_H5Dread(dataset, type, in_memory, in_file, transfer, values);
  if (fault == "WrongValue" && H5Sget_select_npoints(in_file) == 1)
    *static_cast<unsigned char*>(values) ^= 1;
  return status;
}
}
