// Both netCDF targets in one program, to count the edges of their corpora without counting any
// twice. The build renames their functions.
#include "formats/netcdf3/magic.h"
#include "runtime/target.h"

namespace scifuzz {
Outcome netcdf3_target(Bytes input);
Outcome netcdf4_target(Bytes input);
}  // namespace scifuzz

SCIFUZZ_TARGET(Bytes input) {
  return netcdf::is_classic(input) ? netcdf3_target(input) : netcdf4_target(input);
}
