#include "hdf5/api/session.h"

#include <array>
#include <cstdlib>

#include <hdf5.h>

#include "base/text.h"
#include "protocol/status.h"
#include "runner/runner.h"
#include "runtime/target.h"
#include "runtime/wrong_value.h"

namespace scifuzz::hdf5 {
namespace {

// HDF5 caches a conversion path for each pair of types that it has seen, until it is shut down.
constexpr unsigned inputs_between_restarts = 250;

// The innermost error is the cause, and the others only pass it on.
herr_t note_innermost(hid_t stack, void* /*state*/) {
  const auto note = [](unsigned depth, const H5E_error2_t* error, void* /*state*/) -> herr_t {
    if (depth == 0 && error->desc != nullptr) note_error(error->desc);
    return H5_ITER_CONT;
  };
  return H5Ewalk2(stack, H5E_WALK_UPWARD, note, nullptr);
}

void configure() {
  H5Eset_auto2(H5E_DEFAULT, wants_reasons() ? note_innermost : nullptr, nullptr);
  H5PLset_loading_state(0);
#ifndef H5_USING_MEMCHECKER
  // An installed library keeps freed blocks for itself, where no checker sees them misused.
  // A limit on all the lists together would have each free visit them all.
  H5set_free_list_limits(-1, 0, -1, 0, -1, 0);
#endif
}

}  // namespace

Session::Session() { configure(); }

Session::~Session() {
  static unsigned inputs = 0;
  note_object("");
  // A failed open or close can leave ids behind, and so does netCDF-C for each user type. A later
  // crash on them would not repeat.
  const bool ids_remain = H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) != 0;
  if (ids_remain || ++inputs == inputs_between_restarts) {
    inputs = 0;
    H5close();
    // At once, or the next input would get the credit for its edges. After a failure every file
    // would be refused, and a fuzzer would go on and test nothing.
    if (H5open() >= 0) return;
    needs_a_new_runner = true;
    if (!has_had_a_fault || runs_on_a_service) {
      report_wrong_value("HDF5: it cannot start again after this file",
                         "The file cannot be closed, and H5open() fails after H5close().");
    }
  }
}

void close_what_is_open() {
  if (H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) != 0) H5close();
  configure();
}

std::string library_version() {
  std::array<unsigned, 3> numbers{};
  H5get_libversion(numbers.data(), &numbers[1], &numbers[2]);
  return joined(numbers, ".");
}

void initialize_for_archives() {
  // Archives are often on file systems without locks, and a writer must not be kept waiting.
  setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
  [[maybe_unused]] const Session session;
}

}  // namespace scifuzz::hdf5
