#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "campaign/recorder.h"
#include "campaign/slow_judge.h"
#include "campaign/unjudged.h"
#include "engines/candidate.h"
#include "exec/executor.h"
#include "findings/finding_store.h"
#include "findings/layout.h"

namespace scifuzz::repro {

// Turns what stopped the fuzzers into findings, by replaying it in a fresh process. Each judge_*
// and sweep call does one piece of work and returns whether there was any; each may have a thread.
class Judge {
 public:
  // Takes over what an earlier run left pending.
  Judge(const Build& build, const Layout& layout, const std::vector<Target>& targets,
        FindingStore& store, const Limits& limits, bool announces = true);

  void submit(const Candidate& candidate);
  // Submits all that lies in pending/ again.
  void submit_pending();

  // Confirms a crash, or leaves a slow input to judge_slow().
  bool judge_next(Executor& executor);

  // See SlowJudge.
  bool judge_slow(Executor& executor) { return slow_.judge_next(executor); }
  void forget_the_merely_slow() { slow_.forget_the_merely_slow(); }

  // Replays a new corpus entry, for the faults that do not stop a fuzzer: leaks and oversized
  // allocations. Where other libraries explore, it is for every kind of fault.
  enum class Patience { short_of_time, whole };
  bool sweep_corpus(Executor& executor, Patience patience = Patience::short_of_time);
  [[nodiscard]] std::size_t unread_entries() const { return unread_entries_; }

  // Crashes, or entries that libraries without coverage still owe a replay.
  [[nodiscard]] bool has_work_waiting() const;

 private:
  template <typename Item>
  std::optional<Item> take_first(std::deque<Item>& queue) {
    const std::scoped_lock lock{mutex_};
    if (queue.empty()) return {};
    Item first = std::move(queue.front());
    queue.pop_front();
    return first;
  }

  Fate confirm_crash(Executor& executor, const StoppedInput& stopped);
  Fate confirm_logged_crash(Executor& executor, const StoppedInput& stopped);
  void confirm_foreign_crash(Executor& executor, const StoppedInput& stopped);
  void keep_unconfirmed(const StoppedInput& stopped);
  Result replay_briefly(Executor& executor, Execution execution);
  void make_pending(const std::string& target, Bytes slow_input);

  const Build& build_;
  const Layout& layout_;
  std::vector<Target> targets_;
  FindingStore& store_;
  Limits limits_;
  Recorder recorder_;

  mutable std::mutex mutex_;
  std::deque<Candidate> submitted_;
  SlowJudge slow_;
  std::deque<Candidate> familiar_;  // foreign crashes like some that were judged; they come last
  std::map<std::string, unsigned> foreign_counts_;  // by the explorer's signature

  // By the signature that the fuzzer saw, or that a short replay gave.
  std::map<std::string, std::string> confirmed_as_;
  std::map<std::string, unsigned> failed_confirmations_;
  UnjudgedEntries unjudged_;
  std::atomic<std::size_t> unread_entries_ = 0;
};

}  // namespace scifuzz::repro
