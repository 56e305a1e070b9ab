#pragma once

#include "io/progress.h"

namespace scifuzz::repro {

// Keeps a side job to a fraction of a campaign's processor time.
class TimeShare {
 public:
  // `cores` is that fraction times the number of fuzzers.
  explicit TimeShare(double cores) : cores_(cores) {}

  [[nodiscard]] Seconds credit() const { return head_start + since(started_) * cores_ - spent_; }

  // Runs `work` if there is credit, and returns its answer to "was there anything to do?".
  template <typename Work>
  bool spend(Work work) {
    if (credit() <= Seconds::zero()) return false;
    const Clock::time_point begun = Clock::now();
    const bool worked = work();
    spent_ += since(begun);
    return worked;
  }

 private:
  // Starting the workers takes longer than a young campaign has earned.
  static constexpr Seconds head_start{1};

  double cores_;
  Clock::time_point started_ = Clock::now();
  Seconds spent_{0};
};

}  // namespace scifuzz::repro
