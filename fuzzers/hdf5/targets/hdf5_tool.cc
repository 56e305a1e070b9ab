// `repro dump`, and HDF5's part of `repro check`.
#include "hdf5/api/file.h"
#include "hdf5/api/session.h"
#include "hdf5/inspect/check.h"
#include "hdf5/inspect/dump.h"
#include "runtime/tool.h"

namespace scifuzz {

void initialize_tool() { hdf5::initialize_for_archives(); }

Outcome run_tool(const ToolJob& job) {
  const hdf5::Session session;
  if (job.verb == "check") return hdf5::check(job);
  const hdf5::Handle file = hdf5::open_path(job.path);
  return file ? hdf5::dump(*file) : Outcome::rejected;
}

}  // namespace scifuzz
