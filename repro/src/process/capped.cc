#include "process/capped.h"

#include <cstring>
#include <ctime>

#include "base/process_tree.h"
#include "process/interrupt.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t kept_errors = 2 * mebibyte;
constexpr Seconds tick{0.01};
constexpr Seconds sampling_time{2};

// Listing a process's children means reading all of /proc.
constexpr Seconds family_refresh{0.1};

class MemoryGauge {
 public:
  MemoryGauge(pid_t process, bool with_descendants)
      : process_(process), with_descendants_(with_descendants) {}

  std::uint64_t read() {
    if (with_descendants_ && since(listed_) > family_refresh) {
      family_ = descendants(process_);
      listed_ = Clock::now();
    }
    std::uint64_t total = resident_bytes(process_);
    for (const pid_t member : family_) total += resident_bytes(member);
    return total;
  }

 private:
  pid_t process_;
  bool with_descendants_;
  std::vector<pid_t> family_;
  Clock::time_point listed_ = Clock::now();
};

Seconds processor_time(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
}

std::string text_of(const Status::Name& name) {
  return {name.data(), strnlen(name.data(), name.size())};
}

}  // namespace

Run run_capped(Worker& worker, const Job& job, const Limits& limits) {
  if (stop_requested()) throw Interrupted{};
  Run run;
  run.is_target = job.is_target;
  Clock::time_point started;
  const auto on_output = [&](std::string_view text) {
    if (job.on_output) job.on_output(text);
    if (job.output_restarts_clock) started = Clock::now();
  };
  Child child{worker, job.arguments, job.input, on_output, [&](std::string_view text) {
                run.errors += text;
                if (run.errors.size() > 2 * kept_errors) run.errors.erase(0, kept_errors);
              }};
  MemoryGauge gauge{child.pid(), !job.is_target};
  started = Clock::now();
  bool given_up = false;
  while (run.ending == Ending::by_itself && !child.wait(tick)) {
    if (stop_requested()) throw Interrupted{};
    given_up = processor_time(child.pid()) > job.give_up_after;
    if (given_up || since(started) > limits.time) run.ending = Ending::out_of_time;
    if (gauge.read() > limits.memory) run.ending = Ending::out_of_memory;
  }
  if (run.ending != Ending::by_itself && job.is_target && !given_up) {
    kill(child.pid(), sample_signal);
    const Clock::time_point signalled = Clock::now();
    const std::uint64_t ceiling = limits.memory + std::max(limits.memory / 4, 128 * mebibyte);
    while (!child.wait(tick) && since(signalled) < sampling_time && gauge.read() < ceiling) {
    }
  }
  run.wait_status = child.kill();
  run.finished = child.status().finished;
  run.smallest_refused_allocation = child.status().smallest_refused_allocation;
  run.outcome = child.status().outcome;
  run.object = text_of(child.status().object);
  run.attribute = text_of(child.status().attribute);
  return run;
}

}  // namespace scifuzz::repro
