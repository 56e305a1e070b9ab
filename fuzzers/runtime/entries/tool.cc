// Runs a tool as a worker of `repro`.
#include "runtime/tool.h"

#include <fcntl.h>

#include <cstdio>

#include "base/descriptor.h"
#include "protocol/status.h"
#include "runtime/audit_report.h"
#include "runtime/file_guard.h"
#include "runtime/stack_samples.h"
#include "survey/matrix_market.h"

namespace scifuzz {
namespace {

namespace fs = std::filesystem;

// It needs no library, so any tool does it.
Outcome audit_matrix_market(const std::string& path) {
  emit_event(Event::library, {"scifuzz"});
  AuditReport report;
  const MappedFile image{path};
  for (const Sign& sign : matrix_market::survey(report.surveyed(image, path))) report.add(sign);
  report.count(image.bytes().size());
  return {};
}

// The file is the user's own, so the files that it names may be read if they lie with it.
int work_on(RunRequest job) try {
  ask_for_reasons();
  clear_notes();
  const Descriptor file{open(job.path.c_str(), O_RDONLY)};
  fs::current_path(fs::absolute(job.path).parent_path());
  job.folders.push_back(fs::current_path());
  job.path = file.path();
  const FileGuard guard{job.path, std::move(job.folders)};
  status().outcome = job.verb == "audit" && job.format == "matrix_market"
                         ? audit_matrix_market(job.path)
                         : run_tool(job);
  if (!status().outcome.opened) note_failure();
  return 0;
} catch (const std::system_error& error) {
  if (!job.stays) throw;
  emit_event(Event::lack, {"system error", "", error.what()});
  return 0;
}

}  // namespace
}  // namespace scifuzz

int main(int argc, char** argv) {
  using namespace scifuzz;
  if (argc != 2 || std::string_view(argv[1]) != serve_flag) {
    std::fprintf(stderr, "%s works for repro, and is not run by itself\n", argv[0]);
    return 2;
  }
  initialize_tool();
  install_stack_sampler();
  serve_requests(work_on);
}
