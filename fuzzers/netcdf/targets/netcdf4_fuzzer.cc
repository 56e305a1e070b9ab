// Property: netCDF-C opens, walks and reads any netCDF-4 file without a memory error.
#include "formats/netcdf3/magic.h"
#include "hdf5/api/session.h"
#include "netcdf/walk/read_everything.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  if (netcdf::is_classic(input)) return rejected_because("it is a classic file");
  const auto file = netcdf::File::open_memory(input);
  if (!file) return Outcome::rejected;
  netcdf::ReadEverything reader{fuzzing_budget};
  return netcdf::walk(*file, reader);
}
