#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>

#include "builds/build.h"
#include "replay/harness.h"
#include "replay/reader.h"
#include "replay/screen.h"
#include "replay/tool.h"
#include "replay/valgrind.h"
#include "replay/working_copy.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

struct ReplayOptions {
  Limits limits = {};
  bool check_leaks = true;
  std::uint64_t allocation_limit = 0;      // only this one, instead of rising limits
  std::string file_name = "input";         // for a reader
  bool wants_report = true;                // and not only the signature
  Seconds give_up_after = Seconds::max();  // see Job

  bool mutes = false;  // a recipe avoids the known faults
  // Wrong values to pass over, by signature: these, or all but `sought` where that is given.
  std::set<std::string> ignored = {};
  std::string sought = {};
  const WorkingCopy* copy = nullptr;  // that holds the input already
  bool tells_refusals = false;        // of a harness, by asking our own target
  // For one of many trials: a Screen runs it, and only the step that has this fault.
  const Result* screens_for = nullptr;
};

// Replays inputs, each in a fresh fork of an initialized target. Use one in each thread.
class Replayer {
 public:
  // With a `reader`, that command takes the place of every target.
  explicit Replayer(const Build& build, ReaderCommand reader = {})
      : build_(build), reader_command_(std::move(reader)) {}

  // An input that makes large allocations is replayed under rising limits on them, up to the
  // memory cap. The last fatal result counts, and failing that the last one.
  Result replay(const std::string& target, Bytes input, const ReplayOptions& options);

  // What a Screen makes of a failing input, if it is of the same group. Its heap is another, so the
  // kind of fault may differ. Such a result is what `screens_for` takes.
  std::optional<Result> screened(const std::string& target, Bytes input, const Result& fault,
                                 ReplayOptions options);

  [[nodiscard]] bool has_reader() const { return static_cast<bool>(reader_command_); }
  // From now on a reader's values are held against the library's.
  void compare_values() { judges_ = std::make_unique<Tools>(build_, archive_limits); }

 private:
  enum class AllocationStacks { brief, whole };

  Result replay_anyhow(const std::string& target, Bytes input, const ReplayOptions& options);
  Result replay_on_reader(const std::string& target, Bytes input, const ReplayOptions& options);
  Result replay_on_harness(const std::string& target, Bytes input, const ReplayOptions& options);
  Result climb(const std::string& target, Bytes input, const ReplayOptions& options,
               AllocationStacks stacks);
  Result screen(const std::string& target, Bytes input, const ReplayOptions& options);
  [[nodiscard]] Worker make_worker(const std::string& target, std::uint64_t memory,
                                   AllocationStacks stacks) const;
  Worker& worker_for(const std::string& target, std::uint64_t memory, AllocationStacks stacks);

  const Build& build_;
  ReaderCommand reader_command_;
  std::unique_ptr<Reader> reader_;
  std::unique_ptr<Tools> judges_;
  std::unique_ptr<Harness> harness_;
  bool has_seen_room_ = false;
  std::map<std::tuple<std::string, std::uint64_t, AllocationStacks>, Worker> workers_;
  std::map<std::string, Valgrind> valgrinds_;  // by target
  std::map<std::pair<std::string, std::uint64_t>, Screen> screens_;
};

// One for each of `jobs` threads.
std::vector<Replayer> make_replayers(const Build& build, unsigned jobs,
                                     const ReaderCommand& reader = {});

}  // namespace scifuzz::repro
