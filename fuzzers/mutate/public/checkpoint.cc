#include "mutate/public/checkpoint.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <thread>

#include "base/process_tree.h"
#include "base/shared_memory.h"

namespace scifuzz {
namespace {

using std::chrono::milliseconds;

// A fork costs some milliseconds, and so do the page copies that follow it.
constexpr Checkpoint::Clock::duration longest_interval = milliseconds{200};
constexpr milliseconds between_looks{50};
constexpr unsigned most_deaths_in_a_row = 32;
constexpr int looks_at_a_starting_thread = 1000;

// A fork lacks the thread that keeps -rss_limit_mb. This is its default.
constexpr std::uint64_t largest_process = 2048 * mebibyte;
// Leaks add up, and no single input should get the blame.
constexpr std::uint64_t largest_checkpoint = largest_process / 2;

// libFuzzer's timer is not inherited, and must not fire in a parent that only waits.
pid_t fork_with_timer() {
  static itimerval timer{};
  const itimerval stopped{};
  itimerval previous{};
  setitimer(ITIMER_REAL, &stopped, &previous);
  if (timerisset(&previous.it_interval)) timer = {previous.it_interval, previous.it_interval};
  const pid_t child = quick_fork();
  if (child == 0) setitimer(ITIMER_REAL, &timer, nullptr);
  return child;
}

// By SIGIO, so also in the middle of a hang.
void end_with_the_writer_of(int pipe) {
  fcntl(pipe, F_SETOWN, getpid());
  fcntl(pipe, F_SETFL, O_ASYNC);
  if (pollfd closed{pipe, 0, 0}; poll(&closed, 1, 0) > 0) _exit(0);
}

// A fork would wait forever for a lock that another thread holds, or for a thread of the harness.
// Until the first fork, libFuzzer has one of its own, which holds locks only while it starts.
bool can_fork(bool has_forked) {
  for (int look = 0; look < looks_at_a_starting_thread; ++look) {
    std::vector<pid_t> others;
    for (const auto& thread : std::filesystem::directory_iterator{"/proc/self/task"})
      others.push_back(std::stoi(thread.path().filename()));
    std::erase(others, getpid());
    if (others.size() != 1 || has_forked) return others.empty();
    if (is_asleep(others[0])) return true;
    std::this_thread::sleep_for(milliseconds{1});
  }
  return false;
}

}  // namespace

struct Checkpoint::Shared {
  volatile pid_t fuzzing;
  unsigned deaths;
  bool has_finished;
};

Checkpoint::Checkpoint() : shared_(shared_with_forks<Shared>()) {}

unsigned Checkpoint::deaths() const { return shared_.deaths; }

std::optional<Checkpoint::Clock::duration> Checkpoint::renew_if_due() {
  if (Clock::now() < due_) return {};
  interval_ = std::min(2 * interval_ + milliseconds{1}, longest_interval);
  std::optional<Clock::duration> lost;
  if (can_fork(static_cast<bool>(lifeline_))) {
    if (!lifeline_) leave_a_watcher();
    if (resident_bytes(getpid()) > largest_checkpoint) give_up("it has grown beyond 1 GiB");
    lost = fork_until_one_ends();
  }
  due_ = Clock::now() + interval_;
  return lost;
}

void Checkpoint::leave_a_watcher() try {
  Pipe pipe;
  lifeline_ = std::move(pipe.read_end);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t child = fork_with_timer();
  if (child < 0) give_up("it cannot fork");
  if (child > 0) watch();
} catch (const SystemFault&) {
  give_up("it cannot make a pipe");
}

void Checkpoint::watch() const {
  pid_t aborted = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended != 0) continue;
    std::this_thread::sleep_for(between_looks);
    const pid_t fuzzing = shared_.fuzzing;
    const std::uint64_t limit = fuzzing == aborted ? 2 * largest_process : largest_process;
    if (fuzzing == 0 || resident_bytes(fuzzing) <= limit) continue;
    kill(fuzzing, fuzzing == aborted ? SIGKILL : SIGABRT);  // At SIGABRT libFuzzer saves the input.
    aborted = fuzzing;
  }
  std::fprintf(stderr, "scifuzz: failed inputs: %u\n", shared_.deaths);
  _exit(shared_.has_finished && shared_.deaths == 0 ? 0 : 1);
}

// Returns only in a child.
std::optional<Checkpoint::Clock::duration> Checkpoint::fork_until_one_ends() {
  if (waiting_ != 0) kill(waiting_, SIGKILL);
  waiting_ = getpid();
  std::optional<Clock::duration> lost;
  for (unsigned in_a_row = 0; in_a_row < most_deaths_in_a_row; ++in_a_row) {
    const Clock::time_point started = Clock::now();
    const pid_t child = fork_with_timer();
    if (child < 0) give_up("it cannot fork");
    if (child == 0) {
      shared_.fuzzing = getpid();
      end_with_the_writer_of(lifeline_.get());
      return lost;
    }
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    shared_.has_finished = status == 0;
    if (shared_.has_finished) _exit(0);
    ++shared_.deaths;
    lost = Clock::now() - started;
    // Frequent crashes need frequent checkpoints, or no progress would be kept.
    interval_ /= 2;
  }
  give_up("it fails again and again");
}

void Checkpoint::give_up(const char* reason) const {
  std::fprintf(stderr, "scifuzz: the fuzzer stops, since %s\n", reason);
  if (waiting_ != 0 && waiting_ != getpid()) kill(waiting_, SIGKILL);
  _exit(1);
}

}  // namespace scifuzz
