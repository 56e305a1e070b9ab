#include "runner/runner.h"

#include <execinfo.h>
#include <sanitizer/common_interface_defs.h>
#include <sys/wait.h>

#include <algorithm>
#include <atomic>
#include <climits>

#include "base/process_tree.h"
#include "base/shared_memory.h"
#include "protocol/status.h"
#include "runner/feedback.h"

// OSS-Fuzz's coverage build links no sanitizer.
#pragma weak __sanitizer_get_module_and_offset_for_pc
#pragma weak __sanitizer_set_death_callback

namespace scifuzz {
namespace {

// libFuzzer's inputs have at most a mebibyte.
constexpr std::size_t largest_input = 2 * mebibyte;

// Leaks add up across inputs. Beyond this size a runner makes way for the next.
constexpr std::uint64_t largest_runner = 400 * mebibyte;
constexpr std::uint64_t inputs_between_size_checks = 64;

// Likewise after so many refusals in a row, in case an input has left the library unusable.
constexpr unsigned most_refusals = 500;

bool wake(const Descriptor& pipe) { return TEMP_FAILURE_RETRY(write(pipe.get(), "", 1)) == 1; }

bool wait_for(const Descriptor& pipe) {
  char unused = 0;
  return TEMP_FAILURE_RETRY(read(pipe.get(), &unused, 1)) == 1;
}

std::size_t* stack_at_death = nullptr;

void note_stack() {
  // The sanitizer's own frames are about a third of these.
  std::array<void*, 16> frames{};
  backtrace(frames.data(), frames.size());
  *stack_at_death =
      std::hash<std::string_view>{}({reinterpret_cast<const char*>(frames.data()), sizeof frames});
}

void note_each_death_in(std::size_t& stack) {
  // What each report would otherwise load first: the unwinder, and the list of modules.
  stack_at_death = &stack;
  note_stack();
  std::array<char, PATH_MAX> module;
  void* offset = nullptr;
  __sanitizer_get_module_and_offset_for_pc(__builtin_return_address(0), module.data(),
                                           module.size(), &offset);
  __sanitizer_set_death_callback(note_stack);
}

}  // namespace

// Inputs are numbered, since a runner can also die between two.
struct Runner::Shared {
  volatile std::uint64_t requested;
  volatile std::uint64_t started;
  volatile std::uint64_t finished;
  volatile std::uint64_t fatal;
  volatile bool engine_has_ended;
  bool opened;
  std::size_t stack;
  std::size_t size;
  Feedback feedback;
  std::array<std::uint8_t, largest_input> input;
};

Runner::Runner(const Target& target) : shared_(shared_with_forks<Shared>()) {
  Pipe requests;
  Pipe replies;
  const pid_t keeper = quick_fork();
  if (keeper < 0) throw_errno("cannot fork a runner");
  requests_ = std::move(keeper == 0 ? requests.read_end : requests.write_end);
  replies_ = std::move(keeper == 0 ? replies.write_end : replies.read_end);
  requests.write_end = {};
  replies.read_end = {};
  if (keeper == 0) keep_a_runner(target);
  status().engine_pid = getpid();
}

void Runner::keep_a_runner(const Target& target) {
  if (&__sanitizer_set_death_callback != nullptr) note_each_death_in(shared_.stack);
  shared_.feedback.start_noting();
  while (!shared_.engine_has_ended) {
    const pid_t runner = quick_fork();
    if (runner < 0) throw_errno("cannot fork a runner");
    if (runner == 0) serve(target);
    TEMP_FAILURE_RETRY(waitpid(runner, nullptr, 0));
    status().running = false;
    shared_.fatal = shared_.started;
    if (!wake(replies_)) break;
  }
  _exit(0);
}

void Runner::serve(const Target& target) {
  status().fuzzing_pid = getpid();
  unsigned refusals = 0;
  for (std::uint64_t inputs = 1; wait_for(requests_); ++inputs) {
    shared_.started = shared_.requested;
    // Of the exact size, so that the sanitizer sees a read past its end.
    const Buffer input(shared_.input.begin(), shared_.input.begin() + shared_.size);
    shared_.opened = target(input);
    refusals = shared_.opened ? 0 : refusals + 1;
    shared_.feedback.collect();
    std::atomic_thread_fence(std::memory_order_release);
    shared_.finished = shared_.started;
    wake(replies_);
    if (needs_a_new_runner || refusals == most_refusals ||
        (inputs % inputs_between_size_checks == 0 && resident_bytes(getpid()) > largest_runner))
      _exit(0);
  }
  shared_.engine_has_ended = true;
  _exit(0);
}

Runner::Result Runner::run(Bytes input) {
  shared_.size = std::min(input.size(), largest_input);
  std::copy_n(input.begin(), shared_.size, shared_.input.begin());
  shared_.stack = 0;
  const std::uint64_t number = shared_.requested + 1;
  shared_.requested = number;
  // Without its keeper this fuzzer is of no use, and the campaign starts another.
  if (!wake(requests_)) _exit(0);
  while (shared_.finished != number) {
    if (shared_.fatal == number) return {.died = true, .stack = shared_.stack};
    if (!wait_for(replies_)) _exit(0);
  }
  std::atomic_thread_fence(std::memory_order_acquire);
  shared_.feedback.deliver();
  return {.opened = shared_.opened};
}

}  // namespace scifuzz
