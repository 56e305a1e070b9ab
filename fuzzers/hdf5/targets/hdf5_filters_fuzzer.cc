// Property: the plugins for bitshuffle, blosc, bzip2, lz4, lzf and zstd unpack any chunk, and pack
// with any parameters, without a memory error. They return no memory that they never wrote.
#include "hdf5/api/file.h"
#include "hdf5/api/plugins.h"
#include "hdf5/api/session.h"
#include "hdf5/exercise/rewrites.h"
#include "hdf5/walk/read_everything.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  hdf5::register_plugins();
  const auto read = [&](hdf5::ReadEverything& reader) {
    const hdf5::Handle file = hdf5::open_image(input);
    return file ? hdf5::walk(*file, reader) : Outcome::rejected;
  };
  hdf5::ReadEverything reader{fuzzing_budget};
  const Outcome walked = read(reader);
  if (!walked.opened) return walked;
  if (reader.saw_a_small_file(walked) && walked.failed == 0 && affords_rare_step(input, 0))
    hdf5::rewrite_objects(input, reader.first_paths());
  if (affords_rarest_step(input)) {
    unwritten_heap::look_in([&] {
      hdf5::ReadEverything again{fuzzing_budget};
      read(again);
    });
  }
  return walked;
}
