#pragma once

#include <atomic>
#include <functional>

#include "campaign/candidate.h"
#include "campaign/layout.h"
#include "replay/build.h"

namespace scifuzz::repro {

// What the fuzzers of one target have done.
struct Counters {
  std::atomic<std::uint64_t> executions = 0;
  std::atomic<std::uint64_t> opened = 0;
  std::atomic<std::uint64_t> edges = 0;
};

struct FuzzerTask {
  const Build& build;
  const Layout& layout;
  std::string target;
  Counters& counters;
  std::function<void(const Candidate&)> on_candidate;
  std::function<bool()> is_over;
};

// Keeps one libFuzzer running on one core until the task is over. It writes to the corpus itself.
void run_fuzzer(const FuzzerTask& task);

}  // namespace scifuzz::repro
