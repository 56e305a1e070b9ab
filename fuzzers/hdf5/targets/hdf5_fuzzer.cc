// Property: HDF5 opens, walks, reads and edits any file without a memory error, and returns values
// that it has written and that are safe to render. A file that it reads without an error is safe to
// copy and repack, and has the same objects however they are listed.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/exercise/copies.h"
#include "hdf5/exercise/descriptions.h"
#include "hdf5/exercise/edits.h"
#include "hdf5/exercise/high_level.h"
#include "hdf5/exercise/listings.h"
#include "hdf5/exercise/other_reads.h"
#include "hdf5/exercise/repack.h"
#include "hdf5/exercise/rewrites.h"
#include "hdf5/exercise/tight_caches.h"
#include "hdf5/walk/read_everything.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

namespace scifuzz::hdf5 {
namespace {

void use_a_sound_file(Bytes input, hid_t file, const ReadEverything& reader) {
  const std::vector<std::string>& paths = reader.first_paths();
  if (affords_costly_steps(input)) {
    read_in_other_ways(file, paths);
    if (const Handle copy = create_file_like(file)) {
      copy_objects(file, *copy);
      repack_datasets(file, paths, *copy);
    }
    edit_objects(input, paths);
  }
  if (affords_rare_step(input, 0)) {
    compare_listings(file);
    pass_on_descriptions(file, paths);
    convert_to_old_format(input, paths);
  }
  if (affords_rare_step(input, 1)) {
    if (const Handle copy = create_file_like(file))
      copy_objects_in_depth(file, !reader.saw_a_dataset_of_references(), *copy);
  }
  if (affords_rare_step(input, 2)) rewrite_objects(input, paths);
  if (affords_rare_step(input, 3)) read_with_tight_caches(input);
  if (edition >= 2 && affords_rare_step(input, 4)) {
    for (const std::string& path : paths) read_packets(file, path);
  }
}

void read_afresh(Bytes input) {
  ReadEverything reader{fuzzing_budget};
  if (const Handle file = open_image(input)) walk(*file, reader);
}

}  // namespace
}  // namespace scifuzz::hdf5

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  const hdf5::Handle file = hdf5::open_image(input);
  hdf5::ReadEverything reader{fuzzing_budget};
  const Outcome walked = file ? hdf5::walk(*file, reader) : Outcome::rejected;
  if (!file) note_failure();
  const bool is_small = file && reader.saw_a_small_file(walked);
  const bool is_sound = file && walked.failed == 0;
  if (is_small && is_sound) hdf5::use_a_sound_file(input, *file, reader);
  if (edition < 2) return walked;

  for (const std::string& path : reader.tables()) hdf5::read_table(*file, path);
  for (const std::string& path : reader.images()) hdf5::read_image(*file, path);
  if (is_small && !is_sound && affords_costly_steps(input))
    hdf5::edit_objects(input, reader.first_paths());
  if (affords_rare_step(input, 5) || (!is_sound && affords_rare_step(input, 6)))
    hdf5::append_objects(input, reader.first_paths());
  if (file && affords_rarest_step(input))
    unwritten_heap::look_in([&] { hdf5::read_afresh(input); });
  return walked;
}
