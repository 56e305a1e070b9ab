// netCDF-C's own fuzz/fuzz_open.c, whose entry point the build renames.
#include "netcdf/api/file.h"
#include "runtime/target.h"

extern "C" int netcdf_fuzz_open(const std::uint8_t* data, std::size_t size);

SCIFUZZ_TARGET(Bytes input) {
  netcdf::initialize();
  netcdf_fuzz_open(input.data(), input.size());
  return {};  // It does not say whether the file opened.
}
