// Property: where the disk or the memory fails, HDF5 reports an error or loses nothing.
#include "faults/trial.h"
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/roundtrip/writer.h"
#include "runtime/target.h"

namespace scifuzz::hdf5 {
namespace {

bool write_recipe(Bytes recipe, const std::string& path, const std::function<void()>& flushed) {
  values::Choices choices{recipe};
  choices.below(256);  // How the round trip would read it.
  return roundtrip::write_file(choices, path, flushed).has_value();
}

faults::Subject subject() {
  return {"hdf5_faults", {{"", library_version()}}, write_recipe, opens_when_flushed};
}

}  // namespace
}  // namespace scifuzz::hdf5

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  return faults::run(hdf5::subject(), input);
}

SCIFUZZ_SWEEP(Bytes seed) {
  const hdf5::Session session;
  return faults::sweep(hdf5::subject(), seed);
}
