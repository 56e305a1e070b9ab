// `repro view`, and netCDF-C's part of `repro check`.
#include "hdf5/session.h"
#include "netcdf/check.h"
#include "netcdf/file.h"
#include "netcdf/view.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() {
  const hdf5::Session session;
  netcdf::initialize();
}

Outcome run_tool(const ToolJob& job) {
  return job.verb == "view" ? netcdf::view(job.path) : netcdf::check(job);
}

}  // namespace scifuzz
