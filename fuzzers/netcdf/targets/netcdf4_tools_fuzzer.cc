// Property: ncdump and nccopy take any small netCDF-4 file without a memory error.
#include "formats/netcdf3/magic.h"
#include "hdf5/api/session.h"
#include "netcdf/tools/tools.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  if (netcdf::is_classic(input)) return rejected_because("it is a classic file");
  return netcdf::run_tools(input);
}
