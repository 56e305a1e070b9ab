// HDF4's part of `repro audit`.
#include "hdf4/audit.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() {}

Outcome run_tool(const RunRequest& job) {
  AuditReport report;
  hdf4::audit(job.path, report);
  return {};
}

}  // namespace scifuzz
