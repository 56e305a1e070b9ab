#pragma once

#include <exception>
#include <functional>

namespace scifuzz::repro {

// Lets one thread of a campaign outlive a child that fails. A machine that fails still ends it, and
// so does work that fails again and again.
class Retries {
 public:
  // `step` returns whether it has done any work. So does this.
  bool attempt(const std::function<bool()>& step);

  // For a step that has done much of its work before it failed.
  void note_progress() {
    failures_in_a_row_ = 0;
    has_worked_ = true;
  }

  // Throws the last failure if no step has ever done its work.
  void finish() const;

 private:
  std::exception_ptr last_failure_;
  unsigned failures_in_a_row_ = 0;
  bool has_worked_ = false;
};

}  // namespace scifuzz::repro
