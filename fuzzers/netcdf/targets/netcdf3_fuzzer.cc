// Property: netCDF-C opens, walks and reads any classic file without a memory error, from memory
// and from disk, which are different code.
#include "base/descriptor.h"
#include "formats/netcdf3/magic.h"
#include "netcdf/walk/read_everything.h"
#include "runtime/file_guard.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  // With no other file open, the library would build its table of files anew for each.
  static const netcdf::Opened empty_file =
      netcdf::File::open_memory(as_bytes("CDF\1" + std::string(4 * kibibyte, '\0')));
  if (!netcdf::is_classic(input)) return rejected_because("it is not a classic file");
  const Outcome from_memory = netcdf::read_all(netcdf::File::open_memory(input));

  const Descriptor copy = memory_file(input);
  const FileGuard only_the_copy{copy.path()};
  const Outcome from_disk = netcdf::read_all(netcdf::File::open_path(copy.path()));
  // From memory, the library refuses many small valid files.
  return from_disk.opened ? from_disk : from_memory;
}
