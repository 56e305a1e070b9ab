// A job's arguments are the verb, the file and the time limit in seconds.
#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/descriptor.h"
#include "protocol/fork_server.h"
#include "protocol/status.h"
#include "runtime/file_guard.h"
#include "runtime/stack_samples.h"
#include "runtime/tool.h"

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
  const Descriptor file{open(job.at(1).c_str(), O_RDONLY)};
  ask_for_reasons();
  // The file is the user's own, so the files that it names may be read if they lie with it.
  std::filesystem::current_path(std::filesystem::absolute(job.at(1)).parent_path());
  const FileGuard its_folder{file.path(), std::filesystem::current_path()};
  status().outcome =
      run_tool({job.at(0), file.path(), std::chrono::duration<double>{std::stod(job.at(2))}});
  if (!status().outcome.opened) note_failure();
  std::fflush(stdout);
  status().finished = true;
  _exit(0);
}
