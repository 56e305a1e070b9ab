#pragma once

#include <atomic>
#include <functional>

#include "builds/build.h"
#include "engines/candidate.h"
#include "findings/layout.h"

namespace scifuzz::repro {

inline constexpr std::uint64_t resident_limit = 1000 * mebibyte;

// The argument of an AFL++ target. HDF5 is restarted after a few more, which would look unstable.
inline constexpr const char* afl_inputs_per_process = "-240";

// What the fuzzers of one target have done.
struct Counters {
  struct Progress {
    std::uint64_t executions = 0;
    std::uint64_t opened = 0;
  };

  std::atomic<std::uint64_t> executions = 0;
  std::atomic<std::uint64_t> opened = 0;
  std::atomic<std::uint64_t> edges = 0;
  std::atomic<std::uint64_t> most_resident = 0;
  std::atomic<bool> has_mutated = false;  // it has run more than its corpus

  // Adds what one fuzzer has done since `seen`, and brings that up to date.
  void follow(const Status& status, Progress& seen);
};

void raise_to(std::atomic<std::uint64_t>& most, std::uint64_t value);

struct FuzzerTask {
  const Build& build;
  const Layout& layout;
  std::string target;
  Counters& counters;
  std::function<void(const Candidate&)> on_candidate;
  std::function<bool()> is_over;
  fs::path corpus = layout.corpus(target);
  fs::path unswept = layout.unswept(target);
};

// Keeps the build's engine running on one core until the task is over.
void run_fuzzer(const FuzzerTask& task);

// One start of an engine, which may end before the task does.
void run_libfuzzer(const FuzzerTask& task, const Environment& environment);
void run_harness(const FuzzerTask& task);
void run_afl(const FuzzerTask& task, const Environment& environment);

// For any run of a `_fuzzer` program, and what AFL++'s programs need besides.
Environment engine_environment();
Environment afl_environment(const fs::path& scratch);

}  // namespace scifuzz::repro
