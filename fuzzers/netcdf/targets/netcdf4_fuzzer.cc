// Property: netCDF-C opens, walks, reads and edits any netCDF-4 file without a memory error, and
// returns no memory that it never wrote. A file that it reads without an error is safe to copy and
// to open twice.
#include "formats/netcdf3/magic.h"
#include "formats/netcdf4/conventions.h"
#include "hdf5/api/session.h"
#include "netcdf/exercise/copy.h"
#include "netcdf/exercise/edits.h"
#include "netcdf/exercise/two_handles.h"
#include "netcdf/walk/read_everything.h"
#include "runtime/scratch_file.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  if (netcdf::is_classic(input)) return rejected_because("it is a classic file");
  const auto file = netcdf::File::open_memory(input);
  netcdf::ReadEverything reader{fuzzing_budget};
  const Outcome walked = file ? netcdf::walk(*file, reader) : Outcome::rejected;
  if (!file) note_failure();
  const bool is_small = reader.saw_a_small_file(walked);
  const bool is_small_and_sound = is_small && file && walked.failed == 0;
  if (is_small_and_sound && affords_rare_step(input, 0)) netcdf::copy_file(*file);
  if (is_small_and_sound && affords_rare_step(input, 1) &&
      (reader.saw_only_numbers_and_text() ||
       as_text(input).find(netcdf4::asks_for_two_handles) != std::string_view::npos)) {
    netcdf::read_through_two_handles(ScratchFile{input}.path(), netcdf::ClosedFirst::older);
    netcdf::read_through_two_handles(ScratchFile{input}.path(), netcdf::ClosedFirst::newer);
  }
  if ((edition < 2 ? is_small_and_sound : is_small) && affords_rare_step(input, 2))
    netcdf::edit_file(ScratchFile{input}.path());
  if (file && edition >= 2 && affords_rarest_step(input))
    unwritten_heap::look_in([&] { netcdf::read_all(netcdf::File::open_memory(input)); });
  return walked;
}
