#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "io/progress.h"

namespace scifuzz::repro {

// Of that process alone, and finer than a gauge's.
Seconds processor_time(pid_t process);

// Watches what a child uses.
class Gauge {
 public:
  Gauge(pid_t process, bool with_descendants)
      : process_(process), with_descendants_(with_descendants) {}

  // Call it often: a child counts as asleep for all the time since the last call, or not at all.
  void update();

  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  // Its processor time, and the time that it has slept. Waiting for a processor does not count, so
  // a busy machine makes no timeout.
  [[nodiscard]] Seconds time() const { return processor_time_ + asleep_; }

 private:
  pid_t process_;
  bool with_descendants_;
  std::vector<pid_t> descendants_;
  Clock::time_point listed_ = Clock::now();
  Clock::time_point updated_ = Clock::now();
  std::uint64_t memory_ = 0;
  Seconds processor_time_{0};
  Seconds asleep_{0};
};

}  // namespace scifuzz::repro
