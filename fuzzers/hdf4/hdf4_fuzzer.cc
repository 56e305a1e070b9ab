// Property: HDF4 opens, walks and reads any HDF4 file without a memory error.
#include "formats/hdf4/map.h"
#include "hdf4/session.h"
#include "hdf4/walk.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  if (!hdf4::is_hdf4(input)) return rejected_because("it is not an HDF4 file");
  const hdf4::Session session{input};
  return hdf4::walk(session.path(), fuzzing_budget);
}
