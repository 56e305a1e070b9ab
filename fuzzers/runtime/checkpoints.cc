#include "runtime/checkpoints.h"

#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <unordered_set>

#include "base/descriptor.h"
#include "base/process_tree.h"
#include "base/shared_memory.h"
#include "protocol/status.h"
#include "runtime/engine.h"

namespace scifuzz {
namespace {

using Clock = std::chrono::steady_clock;

// A fork costs some milliseconds, and so do the page copies that follow it.
constexpr Clock::duration shortest_interval = std::chrono::milliseconds(50);
constexpr Clock::duration longest_interval = std::chrono::seconds(2);

// Leaks add up across inputs. Beyond this size the fuzzer exits, and the campaign starts a new one.
constexpr std::uint64_t largest_checkpoint = 700 * mebibyte;

pid_t fork_with_timer() {
  // libFuzzer's timer is not inherited, and must not fire in a parent that only waits.
  static itimerval timer{};
  const itimerval stopped{};
  itimerval previous{};
  setitimer(ITIMER_REAL, &stopped, &previous);
  if (timerisset(&previous.it_interval)) timer = {previous.it_interval, previous.it_interval};
  const pid_t child = quick_fork();
  if (child < 0) throw_errno("cannot fork a checkpoint");
  if (child == 0) setitimer(ITIMER_REAL, &timer, nullptr);
  return child;
}

// Each child starts from the same random state, and would repeat the mutations of the last one.
void skip_random_numbers(std::uint64_t inputs_lost) {
  constexpr std::uint64_t mutations_per_input = 6;
  std::array<std::uint8_t, 16> scratch{};
  for (std::uint64_t round = 0; round < (inputs_lost + 8) * mutations_per_input; ++round) {
    LLVMFuzzerMutate(scratch.data(), scratch.size() / 2, scratch.size());
  }
}

class Checkpoints {
 public:
  // The original process stays behind, since its exit tells repro that the fuzzer has ended.
  Checkpoints() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (fork_with_timer() == 0) return;
    while (TEMP_FAILURE_RETRY(wait(nullptr)) > 0) {
    }
    _exit(0);
  }

  bool before(Bytes input) {
    if (Clock::now() >= due_) take();
    running_input_ = std::hash<std::string_view>{}(as_text(input));
    return !fatal_inputs_.contains(running_input_);
  }

 private:
  // Returns only in a child.
  void take() {
    if (resident_bytes(getpid()) > largest_checkpoint) _exit(0);
    if (checkpoint_ != 0) kill(checkpoint_, SIGKILL);
    checkpoint_ = getpid();
    interval_ = std::min(interval_ * 2, longest_interval);
    for (;;) {
      const std::uint64_t executions = status().executions;
      const Clock::time_point started = Clock::now();
      const pid_t child = fork_with_timer();
      if (child == 0) break;
      int wait_status = 0;
      TEMP_FAILURE_RETRY(waitpid(child, &wait_status, 0));
      status().running = false;
      const bool died_on_new_input = fatal_inputs_.insert(running_input_).second;
      if (wait_status == 0 || !died_on_new_input) _exit(0);
      // Frequent crashes need frequent checkpoints, or no progress would be kept.
      interval_ = std::max(shortest_interval, std::min(interval_, Clock::now() - started) / 2);
      skip_random_numbers(status().executions - executions);
    }
    status().fuzzing_pid = getpid();
    due_ = Clock::now() + interval_;
  }

  std::size_t& running_input_ = shared_with_forks<std::size_t>();
  std::unordered_set<std::size_t> fatal_inputs_;
  pid_t checkpoint_ = 0;
  Clock::duration interval_ = shortest_interval;
  Clock::time_point due_;
};

}  // namespace

bool checkpoint_before(Bytes input) {
  static Checkpoints checkpoints;
  return checkpoints.before(input);
}

}  // namespace scifuzz
