// Property: HDF5 opens, walks and reads any file without a memory error, and returns values that
// are safe to render. A file that it reads without an error is safe to copy, repack and edit, and
// has the same objects however they are listed.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/exercise/copies.h"
#include "hdf5/exercise/descriptions.h"
#include "hdf5/exercise/edits.h"
#include "hdf5/exercise/listings.h"
#include "hdf5/exercise/other_reads.h"
#include "hdf5/exercise/repack.h"
#include "hdf5/exercise/rewrites.h"
#include "hdf5/exercise/tight_caches.h"
#include "hdf5/walk/read_everything.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  const hdf5::Handle file = hdf5::open_image(input);
  if (!file) return Outcome::rejected;
  hdf5::ReadEverything reader{fuzzing_budget};
  const Outcome walked = hdf5::walk(*file, reader);
  if (!reader.saw_a_small_sound_file(walked)) return walked;
  const std::vector<std::string>& paths = reader.first_paths();
  if (affords_costly_steps(input)) {
    hdf5::read_in_other_ways(*file, paths);
    if (const hdf5::Handle copy = hdf5::create_file_like(*file)) {
      hdf5::copy_objects(*file, *copy);
      hdf5::repack_datasets(*file, paths, *copy);
    }
    hdf5::edit_objects(input, paths);
  }
  if (affords_rare_step(input, 0)) {
    hdf5::compare_listings(*file);
    hdf5::pass_on_descriptions(*file, paths);
    hdf5::convert_to_old_format(input, paths);
  }
  if (affords_rare_step(input, 1)) {
    if (const hdf5::Handle copy = hdf5::create_file_like(*file))
      hdf5::copy_objects_in_depth(*file, !reader.saw_a_dataset_of_references(), *copy);
  }
  if (affords_rare_step(input, 2)) hdf5::rewrite_objects(input, paths);
  if (affords_rare_step(input, 3)) hdf5::read_with_tight_caches(input);
  return walked;
}
