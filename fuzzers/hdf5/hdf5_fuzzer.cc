// Property: HDF5 opens, walks and reads any file without a memory error, and returns values that
// are safe to render.
#include "hdf5/file.h"
#include "hdf5/map/map.h"
#include "hdf5/read_everything.h"
#include "hdf5/session.h"
#include "support/mutator.h"
#include "support/target.h"

SCIFUZZ_FORMAT_MAP(hdf5::map_file)

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  const hdf5::Handle file = hdf5::open_image(input);
  if (!file) return Outcome::rejected;
  hdf5::ReadEverything reader{fuzzing_budget};
  return hdf5::walk(*file, reader);
}
