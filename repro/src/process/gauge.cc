#include "process/gauge.h"

#include <algorithm>
#include <ctime>

#include "base/process_tree.h"

namespace scifuzz::repro {
namespace {

// Listing a process's children means reading all of /proc.
constexpr Seconds between_listings{0.1};

}  // namespace

Seconds processor_time(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
}

void Gauge::update() {
  if (with_descendants_ && since(listed_) > between_listings) {
    descendants_ = descendants(process_);
    listed_ = Clock::now();
  }
  memory_ = resident_bytes(process_);
  Activity all = activity_of(process_);
  for (const pid_t member : descendants_) {
    memory_ += resident_bytes(member);
    const Activity one = activity_of(member);
    all = {all.processor_seconds + one.processor_seconds, all.wants_to_run || one.wants_to_run};
  }
  const Seconds passed = since(updated_);
  updated_ = Clock::now();
  const Seconds worked = std::max(Seconds{all.processor_seconds} - processor_time_, Seconds{0});
  processor_time_ += worked;
  if (!all.wants_to_run) asleep_ += std::max(passed - worked, Seconds{0});
}

}  // namespace scifuzz::repro
