#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "campaign/recorder.h"
#include "campaign/unjudged.h"
#include "engines/candidate.h"
#include "findings/finding_store.h"
#include "findings/layout.h"
#include "replay/replayer.h"

namespace scifuzz::repro {

// Turns what stopped the fuzzers into findings, by replaying it in a fresh process. Each judge_*
// and sweep call does one piece of work and returns whether there was any; each may have a thread.
class Judge {
 public:
  // Takes over what an earlier run left pending.
  Judge(const Build& build, const Layout& layout, const std::vector<Target>& targets,
        FindingStore& store, const Limits& limits, bool announces = true);

  void submit(const Candidate& candidate);

  // Confirms a crash, or puts a slow input off for judge_slow().
  bool judge_next(Replayer& replayer);

  // Hangs and memory hogs, which take long to confirm.
  bool judge_slow(Replayer& replayer);

  // Replays a new corpus entry, for the faults that do not stop a fuzzer: leaks and oversized
  // allocations. Where other libraries explore, it is for every kind of fault.
  bool sweep_corpus(Replayer& replayer);

  // Crashes, or entries that libraries without coverage still owe a replay.
  [[nodiscard]] bool has_work_waiting() const;

 private:
  struct Evidence {
    Candidate candidate;
    Buffer input;
    Result seen;           // by the fuzzer
    bool has_log = false;  // AFL++ leaves none
  };

  template <typename Item>
  std::optional<Item> take_first(std::deque<Item>& queue) {
    const std::scoped_lock lock{mutex_};
    if (queue.empty()) return {};
    Item first = std::move(queue.front());
    queue.pop_front();
    return first;
  }

  [[nodiscard]] std::optional<Evidence> gather(const Candidate& candidate) const;
  [[nodiscard]] ReplayOptions past_known_values(const Limits& limits) const;
  void put_off(Evidence evidence);
  bool confirm_crash(Replayer& replayer, const Evidence& evidence);
  bool confirm_logged_crash(Replayer& replayer, const Evidence& evidence);
  void confirm_foreign_crash(Replayer& replayer, const Evidence& evidence);
  void keep_unconfirmed(const Evidence& evidence);
  Result replay_briefly(Replayer& replayer, const std::string& target, Bytes input,
                        ReplayOptions options);
  void make_pending(const std::string& target, Bytes slow_input);
  bool confirm_slow(Replayer& replayer, const Evidence& evidence);
  bool count_if_known_hang(const Evidence& evidence);

  const Build& build_;
  const Layout& layout_;
  FindingStore& store_;
  Limits limits_;
  Recorder recorder_;

  mutable std::mutex mutex_;
  std::deque<Candidate> submitted_;
  std::deque<Evidence> slow_;
  std::deque<Candidate> familiar_;  // foreign crashes like some that were judged; they come last
  std::map<std::string, unsigned> foreign_counts_;  // by the explorer's signature

  // By the signature that the fuzzer saw, or that a short replay gave.
  std::map<std::string, std::string> confirmed_as_;
  std::map<std::string, unsigned> failed_confirmations_;
  std::map<std::string, unsigned> merely_slow_;

  std::set<std::string> kept_hangs_;  // by where they were stopped; under mutex_

  UnjudgedEntries unjudged_;
};

}  // namespace scifuzz::repro
