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

}  // namespace
}  // namespace scifuzz::hdf5

scifuzz::faults::Subject scifuzz::faults::subject() {
  using namespace hdf5;
  return {"hdf5_faults", {{"", library_version()}}, write_recipe, opens_when_flushed};
}

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  return faults::run(input);
}

SCIFUZZ_SWEEP(Bytes seed) {
  const hdf5::Session session;
  return faults::sweep(seed);
}
