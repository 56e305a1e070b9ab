// Property: netCDF-C opens, walks and reads any zipped store without a memory error, as NCZarr and
// as plain Zarr. It returns no memory that it never wrote.
#include "netcdf/walk/read_everything.h"
#include "runtime/scratch_file.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

SCIFUZZ_TARGET(Bytes input) {
  const ScratchFile copy{input};
  const auto read_as = [&](const char* mode) {
    return netcdf::read_all(netcdf::File::open_path(netcdf::url_of_store(copy.path(), mode)));
  };
  const Outcome walked = read_as("nczarr");
  if (affords_costly_steps(input)) read_as("zarr");
  if (walked.opened && affords_rarest_step(input))
    unwritten_heap::look_in([&] { read_as("nczarr"); });
  return walked;
}
