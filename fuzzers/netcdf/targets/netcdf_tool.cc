// `repro view`, and netCDF-C's part of `audit`, `check` and `conform`.
#include "hdf5/api/session.h"
#include "netcdf/api/file.h"
#include "netcdf/audit/audit.h"
#include "netcdf/inspect/check.h"
#include "netcdf/inspect/content.h"
#include "netcdf/roundtrip/example.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() {
  hdf5::initialize_for_archives();
  netcdf::initialize();
}

Outcome run_tool(const RunRequest& job) {
  const hdf5::Session session;
  if (job.verb == "audit") {
    AuditReport report;
    (job.format == "netcdf3" ? netcdf::audit_classic : netcdf::audit_hdf5)(job, report);
    return {};
  }
  if (job.verb == "check") return netcdf::check(job);
  if (job.verb == "example") return netcdf::roundtrip::print_example(job.path);
  const std::string version = nc_inq_libvers();
  const std::string library = "netCDF-C " + version.substr(0, version.find(' '));
  return netcdf::print_content(
      job.path, *(job.verb == "view" ? netcdf::make_view() : hdf5::make_description(library)));
}

}  // namespace scifuzz
