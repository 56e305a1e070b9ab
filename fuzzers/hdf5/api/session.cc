#include "hdf5/api/session.h"

#include <cstdlib>

#include <hdf5.h>

#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

// HDF5 caches a conversion path for each pair of types that it has seen, until it is shut down.
constexpr unsigned inputs_between_restarts = 250;

}  // namespace

Session::Session() {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  H5PLset_loading_state(0);
}

Session::~Session() {
  static unsigned inputs = 0;
  note_object("");
  // A failed open or close can leave ids behind, and so does netCDF-C for each user type. A later
  // crash on them would not repeat.
  const bool ids_remain = H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) != 0;
  if (ids_remain || ++inputs == inputs_between_restarts) {
    inputs = 0;
    H5close();
    H5open();  // Or the next input would get the credit for its edges.
  }
}

void initialize_for_archives() {
  // Archives are often on file systems without locks, and a writer must not be kept waiting.
  setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
  [[maybe_unused]] const Session session;
}

}  // namespace scifuzz::hdf5
