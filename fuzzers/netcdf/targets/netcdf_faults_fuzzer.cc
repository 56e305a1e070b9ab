// Property: where the disk or the memory fails, netCDF-C reports an error or loses nothing.
#include "faults/trial.h"
#include "formats/netcdf3/magic.h"
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "netcdf/api/file.h"
#include "netcdf/roundtrip/writer.h"
#include "runtime/target.h"

namespace scifuzz::netcdf {
namespace {

bool write_recipe(Bytes recipe, const std::string& path, const std::function<void()>& flushed) {
  values::Choices choices{recipe};
  choices.one_in(4);  // How the round trip would read it.
  roundtrip::Model model;
  roundtrip::write_file(choices, path, model, flushed);
  return true;
}

values::Cause cause_in(const faults::Strike& strike) {
  if (strike.kind > short_write || strike.within != "nc_close" || !is_classic(strike.file))
    return nullptr;
  return strike.call == "close" ? "failed-close-overlooked" : "full-disk-at-close";
}

}  // namespace
}  // namespace scifuzz::netcdf

scifuzz::faults::Subject scifuzz::faults::subject() {
  using namespace netcdf;
  initialize();
  return {"netcdf_faults",
          {{"", nc_inq_libvers()}, {"hdf5", hdf5::library_version()}},
          write_recipe,
          hdf5::opens_when_flushed,
          cause_in};
}

SCIFUZZ_TARGET(Bytes input) {
  const hdf5::Session session;
  return faults::run(input);
}

SCIFUZZ_SWEEP(Bytes seed) {
  const hdf5::Session session;
  return faults::sweep(seed);
}
