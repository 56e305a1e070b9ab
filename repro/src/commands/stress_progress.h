#pragma once

#include <functional>
#include <set>

#include "commands/commands.h"
#include "io/json.h"
#include "report/run_summary.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

// What `stress` has tried so far: its rows, its summary, its time limit and its exit status.
class StressProgress {
 public:
  struct Row {
    fs::path file;
    std::string target;
    std::string variant;
    std::string kept;         // the file or folder that shows the failure
    std::string detail = {};  // how a wrong value differs, or why it was skipped
  };

  // `noun` is what is tried: "variant" or "fault".
  StressProgress(const StressOptions& options, std::string noun);

  // Calls `stress` for each file until the time is up. Prints the summary, also on Ctrl-C.
  void go_through(const std::vector<fs::path>& files,
                  const std::function<void(const fs::path&)>& stress);

  // The time counts from the first call.
  void start_clock();
  [[nodiscard]] bool is_time_up() const;

  void show(const Row& row, const Result& result);

  Answers answers;
  bool is_cut_short = false;

 private:
  void print_summary() const;

  const StressOptions& options_;
  std::string noun_;
  RunSummary summary_;
  std::set<std::string> announced_;
  std::optional<Clock::time_point> started_;
};

}  // namespace scifuzz::repro
