// The `hdf5` target, but an input counts as refused only if HDF5 finds a wrong checksum in it.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/walk/read_everything.h"
#include "runtime/target.h"

namespace {

// Only the innermost error counts. HDF5 also says "incorrect metadata checksum" on top of a wrong
// signature or version, even of a structure that has no checksum.
herr_t note_error(unsigned depth, const H5E_error2_t* error, void* outcome) {
  if (depth == 0 && std::string_view(error->desc).find("checksum") != std::string_view::npos) {
    *static_cast<scifuzz::Outcome*>(outcome) = scifuzz::Outcome::rejected;
  }
  return H5_ITER_CONT;
}

herr_t note_errors(hid_t stack, void* outcome) {
  return H5Ewalk2(stack, H5E_WALK_UPWARD, note_error, outcome);
}

}  // namespace

SCIFUZZ_TARGET(Bytes input) {
  static Outcome outcome;
  outcome = {};
  const hdf5::Session session;
  H5Eset_auto2(H5E_DEFAULT, note_errors, &outcome);
  if (const hdf5::Handle file = hdf5::open_image(input)) {
    hdf5::ReadEverything reader{fuzzing_budget};
    hdf5::walk(*file, reader);
  }
  return outcome;
}
