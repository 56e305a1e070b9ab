// Linked into a tool with --wrap, it plants in HDF5 the fault that PLANTED_FAULT names.
#include <hdf5.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <string_view>

namespace {

std::string_view planted_fault() { return std::getenv("PLANTED_FAULT"); }

// What a read returns in place of doing its work, if anything.
std::optional<herr_t> strike() {
  static void* volatile block = nullptr;
  const std::string_view fault = planted_fault();
  if (fault == "Crash") *static_cast<volatile int*>(block) = 1;
  while (fault == "Hang") pause();
  if (fault == "Leak") block = std::malloc(9);
  if (fault == "OversizedAllocation") block = std::malloc(8UL << 30);
  if (fault == "Abort") std::abort();
  if (fault == "OutputCutShort") _exit(0);
  if (fault == "RefusingAValidFile") return -1;
  if (fault == "DoingNothing") return 0;
  return {};
}

}  // namespace

extern "C" {

#if !H5_VERSION_GE(2, 0, 0)
herr_t __real_H5Dread_chunk(hid_t dataset, hid_t transfer, const hsize_t* start, uint32_t* mask,
                            void* bytes);

herr_t __wrap_H5Dread_chunk(hid_t dataset, hid_t transfer, const hsize_t* start, uint32_t* mask,
                            void* bytes) {
  if (const std::optional<herr_t> status = strike()) return *status;
  return __real_H5Dread_chunk(dataset, transfer, start, mask, bytes);
}
#endif

herr_t __real_H5Dread(hid_t dataset, hid_t type, hid_t in_memory, hid_t in_file, hid_t transfer,
                      void* values);

herr_t __wrap_H5Dread(hid_t dataset, hid_t type, hid_t in_memory, hid_t in_file, hid_t transfer,
                      void* values) {
  if (const std::optional<herr_t> status = strike()) return *status;
  const herr_t status = __real_H5Dread(dataset, type, in_memory, in_file, transfer, values);
  if (planted_fault() == "WrongValue" && H5Sget_select_npoints(in_file) == 1)
    *static_cast<unsigned char*>(values) ^= 1;
  return status;
}
}
