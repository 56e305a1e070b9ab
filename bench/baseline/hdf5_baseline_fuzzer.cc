// What OSS-Fuzz's deeper HDF5 target does: it opens a temporary file for writing, and in it one
// dataset and one attribute by fixed names. They are the names that our seeds use most.
#include "hdf5/api/handle.h"
#include "runtime/scratch_file.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  H5PLset_loading_state(0);
  const ScratchFile copy{input};
  const hdf5::Handle file{H5Fopen(copy.path().c_str(), H5F_ACC_RDWR, H5P_DEFAULT)};
  if (!file) return Outcome::rejected;
  if (const hdf5::Handle dataset{H5Dopen2(*file, "d", H5P_DEFAULT)}) {
    const hdf5::Handle attribute{H5Aopen(*dataset, "a", H5P_DEFAULT)};
  }
  return {};
}
