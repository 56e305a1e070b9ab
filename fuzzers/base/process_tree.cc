#include "base/process_tree.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

extern "C" pid_t __fork();

namespace scifuzz {
namespace {

// The fields of proc(5)'s stat, numbered as there. They are empty for a process that is gone.
class Stat {
 public:
  static constexpr std::size_t state = 3, parent = 4, first_time = 14, last_time = 17, threads = 20;

  explicit Stat(const std::filesystem::path& folder) {
    std::string line;
    std::getline(std::ifstream(folder / "stat"), line, '\0');
    // The command name comes first, in parentheses, and may hold any character.
    std::istringstream words(line.substr(line.rfind(')') + 1));
    for (std::size_t field = state; field <= threads; ++field) words >> fields_[field];
  }

  [[nodiscard]] long number(std::size_t field) const { return std::atol(fields_[field].c_str()); }
  [[nodiscard]] bool is_runnable() const { return fields_[state] == "R"; }
  [[nodiscard]] bool is_asleep() const { return fields_[state] == "S"; }

 private:
  std::array<std::string, threads + 1> fields_;
};

}  // namespace

pid_t quick_fork() { return __fork(); }

std::uint64_t resident_bytes(pid_t process) {
  std::uint64_t virtual_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> virtual_pages >> resident_pages;
  return resident_pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

bool is_asleep(pid_t thread) {
  return Stat{"/proc/self/task/" + std::to_string(thread)}.is_asleep();
}

Activity activity_of(pid_t process) {
  const std::filesystem::path folder = "/proc/" + std::to_string(process);
  const Stat stat{folder};
  Activity activity{0, stat.is_runnable()};
  for (std::size_t field = Stat::first_time; field <= Stat::last_time; ++field) {
    activity.processor_seconds +=
        static_cast<double>(stat.number(field)) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }
  if (stat.number(Stat::threads) < 2) return activity;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread{folder / "task", gone};
       !activity.wants_to_run && thread != end(thread); thread.increment(gone)) {
    activity.wants_to_run = Stat{*thread}.is_runnable();
  }
  return activity;
}

std::vector<pid_t> descendants(pid_t ancestor) {
  std::multimap<pid_t, pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const pid_t process = std::atoi(entry.path().filename().c_str());
    if (process > 0) children.emplace(Stat{entry}.number(Stat::parent), process);
  }
  std::vector<pid_t> found{ancestor};
  for (std::size_t next = 0; next < found.size(); ++next) {
    while (auto child = children.extract(found[next])) found.push_back(child.mapped());
  }
  found.erase(found.begin());
  return found;
}

void kill_descendants() {
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    for (const pid_t process : descendants(getpid())) kill(process, SIGKILL);
    usleep(1000);
  }
}

}  // namespace scifuzz
