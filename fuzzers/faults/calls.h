#pragma once

#include <vector>

#include "oracle/transcript.h"

namespace scifuzz::faults {

// Thrown out of the writer at the first error that a fault has brought.
struct Reported {};

// Watches the calls that a writer makes while this lives. The fault is on only within them, since
// the writer does not look at the results of others.
class WatchedCalls : public values::CallObserver {
 public:
  // Of a run without a fault. The transcript gets a check after each.
  WatchedCalls();
  // Of a run that should give the same results.
  explicit WatchedCalls(const std::vector<std::int64_t>& expected);
  WatchedCalls(const WatchedCalls&) = delete;
  WatchedCalls& operator=(const WatchedCalls&) = delete;
  ~WatchedCalls() override;

  void before() override;
  void after(const std::string& prefix, std::int64_t result) override;

  [[nodiscard]] const std::vector<std::int64_t>& results() const { return results_; }

 private:
  const std::vector<std::int64_t>* expected_ = nullptr;
  std::vector<std::int64_t> results_;
};

}  // namespace scifuzz::faults
