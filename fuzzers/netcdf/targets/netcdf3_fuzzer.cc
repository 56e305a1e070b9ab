// Property: netCDF-C opens, walks and reads any classic file without a memory error, from memory
// and from disk, which are different code. It returns no memory that it never wrote, and can edit
// the file.
#include "base/descriptor.h"
#include "formats/netcdf3/magic.h"
#include "netcdf/exercise/edits.h"
#include "netcdf/walk/read_everything.h"
#include "runtime/file_guard.h"
#include "runtime/target.h"
#include "runtime/unwritten_heap.h"

SCIFUZZ_TARGET(Bytes input) {
  // With no other file open, the library would build its table of files anew for each.
  static const netcdf::Opened empty_file =
      netcdf::File::open_memory(as_bytes("CDF\1" + std::string(4 * kibibyte, '\0')));
  if (!netcdf::is_classic(input)) return rejected_because("it is not a classic file");
  const Outcome from_memory = netcdf::read_all(netcdf::File::open_memory(input));

  const Descriptor copy = memory_file(input);
  const FileGuard only_the_copy{copy.path()};
  netcdf::ReadEverything reader{fuzzing_budget};
  Outcome from_disk = Outcome::rejected;
  if (const auto file = netcdf::File::open_path(copy.path()))
    from_disk = netcdf::walk(*file, reader);
  // From memory, the library refuses many small valid files.
  if (!from_disk.opened) return from_memory;
  if (edition < 2) return from_disk;

  if (affords_rarest_step(input))
    unwritten_heap::look_in([&] { netcdf::read_all(netcdf::File::open_path(copy.path())); });
  if (reader.saw_a_small_file(from_disk) && affords_rare_step(input, 0))
    netcdf::edit_file(copy.path());
  return from_disk;
}
