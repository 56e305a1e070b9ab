// A job's arguments are the verb, the file and the time limit in seconds; or only `audit`.
#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "base/descriptor.h"
#include "protocol/audit.h"
#include "protocol/fork_server.h"
#include "protocol/status.h"
#include "runtime/file_guard.h"
#include "runtime/stack_samples.h"
#include "runtime/tool.h"

namespace scifuzz {
namespace {

namespace fs = std::filesystem;

// The file is the user's own, so the files that it names may be read if they lie with it.
void work_on(const fs::path& path, ToolJob job, std::vector<fs::path> folders = {}) {
  const Descriptor file{open(path.c_str(), O_RDONLY)};
  fs::current_path(fs::absolute(path).parent_path());
  folders.push_back(fs::current_path());
  job.path = file.path();
  const FileGuard guard{job.path, std::move(folders)};
  status().outcome = run_tool(job);
  if (!status().outcome.opened) note_failure();
}

std::string next_text() {
  std::string text;
  std::getline(std::cin, text, '\0');
  return text;
}

void audit_files() {
  ToolJob job{.verb = "audit", .path = {}, .time_limit = {}, .prefix = next_text()};
  std::vector<fs::path> folders;
  for (std::string folder; !(folder = next_text()).empty();) folders.emplace_back(folder);
  while (!(job.format = next_text()).empty()) {
    clear_notes();
    try {
      work_on(next_text(), job, folders);
    } catch (const std::system_error& error) {
      emit_line({audit_line::lack, "system error", "", error.what()});
    }
    emit(audit_line::end_of_report);
    std::fflush(stdout);
  }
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
  const Arguments job = serve_forks();
  share_status();
  ask_for_reasons();
  if (job.at(0) == "audit") {
    audit_files();
  } else {
    work_on(job.at(1), {job.at(0), {}, std::chrono::duration<double>{std::stod(job.at(2))}});
  }
  std::fflush(stdout);
  status().finished = true;
  _exit(0);
}
