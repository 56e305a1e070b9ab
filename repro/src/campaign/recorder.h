#pragma once

#include <mutex>
#include <set>

#include "exec/executor.h"
#include "findings/finding_store.h"

namespace scifuzz::repro {

// Stores a result as a new finding, or with the one that it belongs to. Threads may share it.
class Recorder {
 public:
  Recorder(const Build& build, FindingStore& store, const Limits& limits, bool announces)
      : build_(build), store_(store), limits_(limits), announces_(announces) {}

  // Returns the id that it is stored under.
  std::string record(Executor& executor, const std::string& target, const Result& result,
                     Bytes input, bool flaky = false);

  // A wrong value that is stored already must not hide what else the input does.
  [[nodiscard]] Execution past_known_values(const std::string& target, Bytes input,
                                            const Limits& limits) const {
    return {target, input, limits, {.ignored = store_.wrong_values()}};
  }

  void keep_if_at_another_line(const std::string& id, const Result& result, Bytes input);

 private:
  const Build& build_;
  FindingStore& store_;
  Limits limits_;
  bool announces_;

  std::mutex lines_mutex_;
  std::set<std::pair<std::string, std::string>> lines_seen_;  // with their ids
};

}  // namespace scifuzz::repro
