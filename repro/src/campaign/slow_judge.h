#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "campaign/recorder.h"
#include "campaign/stopped_input.h"

namespace scifuzz::repro {

// Long enough to see where a hang loops, and to let an input that is only slow finish.
inline constexpr Seconds short_replay{2};

inline Limits briefly(Limits limits) {
  limits.time = std::min(limits.time, short_replay);
  return limits;
}

// What becomes of a pending input's file.
enum class Fate { judged, still_pending };

// Judges hangs and memory hogs, which take long to confirm. One thread may judge, and others
// submit.
class SlowJudge {
 public:
  SlowJudge(FindingStore& store, Recorder& recorder, const Limits& limits)
      : store_(store), recorder_(recorder), limits_(limits) {}

  // They come faster than they can be replayed, so only a few from each place wait their turn. The
  // others stay pending.
  void submit(StoppedInput stopped);

  // Returns whether there was one.
  bool judge_next(Executor& executor);

  // After a few inputs that were only slow at one place, the others there stay pending until this.
  void forget_the_merely_slow() { merely_slow_.clear(); }

 private:
  Fate count_if_known(const StoppedInput& stopped);
  Fate confirm(Executor& executor, const StoppedInput& stopped);

  FindingStore& store_;
  Recorder& recorder_;
  Limits limits_;
  std::mutex mutex_;
  std::deque<StoppedInput> waiting_;
  std::map<std::string, std::string> hangs_;     // ids, by the whole stack at which one was stopped
  std::map<std::string, unsigned> merely_slow_;  // by the signature of a short replay
};

}  // namespace scifuzz::repro
