// `repro dump`, and HDF5's part of `audit`, `check` and `conform`.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/audit/audit.h"
#include "hdf5/inspect/check.h"
#include "hdf5/inspect/printer.h"
#include "hdf5/roundtrip/example.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() { hdf5::initialize_for_archives(); }

Outcome run_tool(const RunRequest& job) {
  const hdf5::Session session;
  if (job.verb == "audit") {
    AuditReport report;
    hdf5::audit(job, report);
    return {};
  }
  if (job.verb == "check") return hdf5::check(job);
  if (job.verb == "example") return hdf5::roundtrip::print_example(job.path);
  const hdf5::Handle file = hdf5::open_path(job.path);
  if (!file) return Outcome::rejected;
  const std::string library = "HDF5 " + hdf5::library_version();
  return hdf5::print_content(
      *file, *(job.verb == "describe" ? hdf5::make_description(library) : hdf5::make_dump()));
}

}  // namespace scifuzz
