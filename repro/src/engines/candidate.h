#pragma once

#include <string>

#include "io/files.h"

namespace scifuzz::repro {

// An input that stopped a fuzzer. It waits in pending/, under the engine's name for it, with the
// fuzzer's last words beside it, so that it is judged even if the campaign is killed first.
struct Candidate {
  std::string target;
  fs::path input;
  bool is_left_over = false;  // from an earlier run, so the user may have touched it
  bool is_foreign = false;    // it may have stopped other libraries than the campaign's

  [[nodiscard]] fs::path log() const { return input.string() + ".log"; }

  // While fuzzing the limits are tighter than the real ones, so these may be no findings at all.
  [[nodiscard]] bool ran_out_of_time() const { return has_prefix("timeout-"); }
  [[nodiscard]] bool ran_out_of_memory() const { return has_prefix("oom-"); }

  void remove() const {
    fs::remove(log());
    fs::remove(input);
  }

 private:
  [[nodiscard]] bool has_prefix(std::string_view prefix) const {
    return input.filename().string().starts_with(prefix);
  }
};

}  // namespace scifuzz::repro
