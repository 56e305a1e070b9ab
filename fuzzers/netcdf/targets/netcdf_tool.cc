// `repro view`, and netCDF-C's part of `audit`, `check` and `conform`.
#include "hdf5/api/session.h"
#include "netcdf/api/file.h"
#include "netcdf/audit/audit.h"
#include "netcdf/inspect/check.h"
#include "netcdf/inspect/describe.h"
#include "netcdf/inspect/view.h"
#include "netcdf/roundtrip/example.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() {
  hdf5::initialize_for_archives();
  netcdf::initialize();
}

Outcome run_tool(const ToolJob& job) {
  const hdf5::Session session;
  if (job.verb == "audit") {
    AuditReport report;
    (job.format == "netcdf3" ? netcdf::audit_classic : netcdf::audit_hdf5)(job, report);
    return {};
  }
  if (job.verb == "describe") return netcdf::describe(job.path);
  if (job.verb == "example") return netcdf::roundtrip::print_example(job.path);
  return job.verb == "view" ? netcdf::view(job.path) : netcdf::check(job);
}

}  // namespace scifuzz
