// Property: HDF5 opens, walks and reads any file without a memory error, and returns values that
// are safe to render. A file that it reads without an error is safe to copy, repack and edit.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/exercise/copies.h"
#include "hdf5/exercise/edits.h"
#include "hdf5/exercise/other_reads.h"
#include "hdf5/exercise/repack.h"
#include "hdf5/walk/read_everything.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  const hdf5::Handle file = hdf5::open_image(input);
  if (!file) return Outcome::rejected;
  hdf5::ReadEverything reader{fuzzing_budget};
  const Outcome walked = hdf5::walk(*file, reader);
  if (reader.saw_a_small_sound_file(walked) && affords_costly_steps(input)) {
    hdf5::read_in_other_ways(*file, reader.first_paths());
    if (const hdf5::Handle copy = hdf5::create_file_like(*file)) {
      hdf5::copy_objects(*file, *copy);
      hdf5::repack_datasets(*file, reader.first_paths(), *copy);
    }
    hdf5::edit_objects(input, reader.first_paths());
  }
  return walked;
}
