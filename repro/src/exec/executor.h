#pragma once

#include <map>
#include <memory>

#include "exec/harness.h"
#include "exec/reader.h"
#include "exec/valgrind.h"
#include "process/parallel.h"

namespace scifuzz::repro {

// The one way to run an input: on a build's target, under valgrind where that is its flavour; on a
// library's tool; or on the user's harness or reader. Use one in each thread.
class Executor {
 public:
  // With a `reader`, that command takes the place of every target.
  explicit Executor(const Build& build, ReaderCommand reader = {})
      : build_(build), reader_command_(std::move(reader)) {}

  // In a fresh process, unless the request stays or the reader is persistent. An input that makes
  // large allocations is run under rising limits on them, up to the memory cap. The last fatal
  // result counts, and failing that the last one.
  Result run(const Execution& execution);
  [[nodiscard]] Capabilities capabilities() const;

  // Makes the next input a process's first. Returns false where the last one was that already.
  bool restart();

  [[nodiscard]] const Build& build() const { return build_; }
  [[nodiscard]] bool has_reader() const { return static_cast<bool>(reader_command_); }

 private:
  enum class AllocationStacks { none, brief, whole };

  // A worker, and its child that stays.
  struct Lane {
    explicit Lane(Worker own) : worker(std::move(own)) {}

    Worker worker;
    std::optional<CappedChild> child;
  };

  Result run_on_target(const Execution& execution);
  Result run_on_tool(const Execution& execution);
  Result run_on_reader(const Execution& execution);
  Result run_on_harness(const Execution& execution);
  Result run_under_rising_limits(const Execution& execution, AllocationStacks stacks);
  // On one of our own programs.
  Run ask(const fs::path& program, AllocationStacks stacks, const Execution& execution,
          RunRequest request, const Child::Sink& on_output);

  const Build& build_;
  ReaderCommand reader_command_;
  std::unique_ptr<Reader> reader_;
  std::unique_ptr<Harness> harness_;
  std::map<std::string, Valgrind> valgrinds_;  // by target
  std::map<std::string, fs::path> tools_;      // by library
  std::map<std::tuple<fs::path, std::uint64_t, AllocationStacks, bool>, Lane> lanes_;
  bool has_shared_a_process_ = false;  // the last input
  bool has_seen_room_ = false;
};

// A build, and an executor for each of `jobs` threads.
struct Bench {
  Bench(Build of, unsigned jobs, const ReaderCommand& reader = {}) : build(std::move(of)) {
    while (executors.size() < jobs) executors.emplace_back(build, reader);
  }
  Bench(Bench&&) = delete;

  // As for_each_in_parallel(), with the thread's executor.
  void for_each(std::size_t count, const std::function<void(Executor&, std::size_t)>& work,
                const std::function<void(std::size_t)>& report = {}) {
    for_each_in_parallel(
        count, static_cast<unsigned>(executors.size()),
        [&](unsigned thread, std::size_t index) { work(executors[thread], index); }, report);
  }

  Build build;
  std::vector<Executor> executors;
};

// What a library's tool prints for a file with this content.
Result run_tool(Executor& executor, const std::string& library, const std::string& verb,
                Bytes content, const Limits& limits = archive_limits);

// How a reader's `output` for a file differs from what the target's library reads, where it is in
// the form of `repro conform` or of `repro view`. Empty for none, or if the library refuses the
// file.
std::string difference_from_library(Executor& executor, const std::string& target, Bytes file,
                                    std::string_view output);

}  // namespace scifuzz::repro
