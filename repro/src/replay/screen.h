#pragma once

#include <optional>

#include "process/conversation.h"

namespace scifuzz::repro {

// Runs a target's inputs one after another in one process, which is several times as quick as a
// replay of each. An earlier input may be to blame for what a later one does, so its results only
// steer a search, and a replay must confirm where that ends. Use one in each thread.
class Screen {
 public:
  explicit Screen(Worker worker) : worker_(std::move(worker)) {}

  Run run(const Job& job, const Limits& limits);

 private:
  Worker worker_;
  std::optional<Conversation> conversation_;
  Arguments arguments_;
  unsigned inputs_ = 0;
};

}  // namespace scifuzz::repro
