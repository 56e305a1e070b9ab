#include "process/spawn.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::vector<char*> c_strings(Arguments& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn(Arguments command, const Environment& environment, int input, int output, short flags) {
  Arguments variables;
  for (const auto& [name, value] : environment) variables.push_back(name + '=' += value);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    if (!environment.contains(variable.substr(0, variable.find('='))))
      variables.push_back(variable);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, flags);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, command[0].c_str(), &actions, &attributes,
                                 c_strings(command).data(), c_strings(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_errno("cannot run " + command[0]);
  return pid;
}

}  // namespace

Helper::Helper(const Arguments& command, const Environment& environment, int socket_type) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("cannot make a socket for " + command[0]);
  }
  socket_ = Descriptor{ends[0]};
  const Descriptor theirs{ends[1]};
  pid_ = spawn(command, environment, theirs.get(), theirs.get(), POSIX_SPAWN_SETSID);
}

Helper::~Helper() {
  socket_ = Descriptor{};
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

bool run_in_foreground(const Arguments& command, const Environment& environment, int output) {
  const pid_t pid = spawn(command, environment, STDIN_FILENO, output, 0);
  int status = -1;
  TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  return status == 0;
}

CommandOutput output_of(const Arguments& command, const Environment& environment) {
  const Descriptor output = memory_file({});
  const bool succeeded = run_in_foreground(command, environment, output.get());
  return {succeeded, std::string(as_text(read_regular_file(output.get(), command[0])))};
}

std::optional<fs::path> find_program(const std::string& name) {
  const auto runnable = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
  };
  if (contains(name, "/")) return runnable(name) ? std::optional<fs::path>{name} : std::nullopt;
  const char* search_path = std::getenv("PATH");
  std::istringstream folders(search_path != nullptr ? search_path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (fs::path path = fs::path(folder) / name; runnable(path)) return path;
  }
  return {};
}

fs::path own_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

}  // namespace scifuzz::repro
