// Property: netCDF-C opens, walks and reads any netCDF-4 file without a memory error. A file that
// it reads without an error is safe to copy, to open twice and to edit.
#include "formats/netcdf3/magic.h"
#include "formats/netcdf4/conventions.h"
#include "hdf5/api/session.h"
#include "netcdf/exercise/copy.h"
#include "netcdf/exercise/edits.h"
#include "netcdf/exercise/two_handles.h"
#include "netcdf/walk/read_everything.h"
#include "runtime/scratch_file.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  if (netcdf::is_classic(input)) return rejected_because("it is a classic file");
  const auto file = netcdf::File::open_memory(input);
  if (!file) return Outcome::rejected;
  netcdf::ReadEverything reader{fuzzing_budget};
  const Outcome walked = netcdf::walk(*file, reader);
  if (!reader.saw_a_small_sound_file(walked)) return walked;
  if (affords_rare_step(input, 0)) netcdf::copy_file(*file);
  if (affords_rare_step(input, 1) &&
      (reader.saw_only_numbers_and_text() ||
       as_text(input).find(netcdf4::asks_for_two_handles) != std::string_view::npos)) {
    netcdf::read_through_two_handles(ScratchFile{input}.path(), netcdf::ClosedFirst::older);
    netcdf::read_through_two_handles(ScratchFile{input}.path(), netcdf::ClosedFirst::newer);
  }
  if (affords_rare_step(input, 2)) netcdf::edit_file(ScratchFile{input}.path());
  return walked;
}
