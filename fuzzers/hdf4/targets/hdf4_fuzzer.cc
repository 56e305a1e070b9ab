// Property: HDF4 opens, walks, reads and edits any HDF4 file without a memory error, and returns
// no memory that it never wrote.
#include "formats/hdf4/map.h"
#include "hdf4/edits.h"
#include "hdf4/session.h"
#include "hdf4/walk.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

SCIFUZZ_TARGET(Bytes input) {
  if (!hdf4::is_hdf4(input)) return rejected_because("it is not an HDF4 file");
  const auto read = [&] { return hdf4::walk(hdf4::Session{input}.path(), fuzzing_budget); };
  const Outcome walked = read();
  if (!walked.opened || edition < 2) return walked;
  if (affords_rare_step(input, 0)) hdf4::edit_file(hdf4::Session{input}.path());
  if (affords_rarest_step(input)) unwritten_heap::look_in(read);
  return walked;
}
