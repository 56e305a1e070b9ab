#pragma once

#include <chrono>
#include <optional>

#include "base/descriptor.h"

namespace scifuzz {

// Lets a libFuzzer program outlive its crashes, where we have only its mutator's calls and so no
// runner. A recent fork of it waits, and takes over when it dies. The original process only
// watches, and exits with 1 in the end if an input has failed.
class Checkpoint {
 public:
  using Clock = std::chrono::steady_clock;

  Checkpoint();

  // Call it between inputs. It returns again in another process after each death, with the time
  // that was lost.
  std::optional<Clock::duration> renew_if_due();

  [[nodiscard]] unsigned deaths() const;

 private:
  struct Shared;

  void leave_a_watcher();
  [[noreturn]] void watch() const;
  std::optional<Clock::duration> fork_until_one_ends();
  [[noreturn]] void give_up(const char* reason) const;

  Shared& shared_;
  Descriptor lifeline_;  // a pipe that the watcher holds open
  pid_t waiting_ = 0;
  Clock::duration interval_{};
  Clock::time_point due_;
};

}  // namespace scifuzz
