#include "runtime/stack_samples.h"

#include <execinfo.h>
#include <sanitizer/common_interface_defs.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <span>

#include "protocol/events.h"
#include "protocol/fork_server.h"

namespace scifuzz {
namespace {

constexpr int sample_count = 96;
constexpr int sample_gap_microseconds = 700;

using Frames = std::array<void*, 256>;

// dprintf() allocates, and the signal may have interrupted the allocator.
template <typename... Values>
void print(const char* format, Values... values) {
  std::array<char, PATH_MAX + 128> line;
  const int size = std::snprintf(line.data(), line.size(), format, values...);
  if (write(STDERR_FILENO, line.data(), static_cast<std::size_t>(size)) < 0) _exit(1);
}

void print_frame(int index, void* return_address) {
  // A return address belongs to the instruction after the call.
  char* address = static_cast<char*>(return_address) - 1;
  std::array<char, PATH_MAX> module;
  void* offset = nullptr;
  if (__sanitizer_get_module_and_offset_for_pc(address, module.data(), module.size(), &offset))
    print("    #%d %p  (%s+%p)\n", index, address, module.data(), offset);
}

void print_frames(const char* title, std::span<void* const> frames) {
  print("%s\n", title);
  for (int index = 0; void* const frame : frames) print_frame(index++, frame);
  print("%s", "\n");
}

std::span<void* const> fill(Frames& frames) {
  return {frames.data(),
          static_cast<std::size_t>(backtrace(frames.data(), static_cast<int>(frames.size())))};
}

void take_sample(int /*signal*/) {
  static int taken = 0;
  print_stack(sample_marker);
  if (++taken == sample_count) _exit(1);
  // Uneven gaps keep the samples from falling into step with the loop.
  const itimerval next{.it_interval = {}, .it_value = {0, sample_gap_microseconds + 7 * taken}};
  setitimer(ITIMER_REAL, &next, nullptr);
}

}  // namespace

SavedStack current_stack() {
  Frames frames;
  const std::span found = fill(frames);
  return {found.begin(), found.end()};
}

void print_stack(const char* title, const SavedStack& stack) { print_frames(title, stack); }

void print_stack(const char* title) {
  Frames frames;
  print_frames(title, fill(frames));
}

void print_stack_as_far_as_it_goes(const char* title) {
  print("%s\n", title);
  Frames frames;
  for (int depth = 1; depth <= 16 && backtrace(frames.data(), depth) == depth; ++depth)
    print_frame(depth - 1, frames[static_cast<std::size_t>(depth - 1)]);
  print("%s", "\n");
}

void install_stack_sampler() {
  // The first use of each loads the unwinder and lists the modules, which a handler must not do.
  Frames frames;
  backtrace(frames.data(), 1);
  std::array<char, PATH_MAX> module;
  void* offset = nullptr;
  __sanitizer_get_module_and_offset_for_pc(frames[0], module.data(), module.size(), &offset);

  struct sigaction action {};
  action.sa_handler = take_sample;
  action.sa_flags = SA_RESTART;
  sigaction(sample_signal, &action, nullptr);
  sigaction(SIGALRM, &action, nullptr);
}

}  // namespace scifuzz
