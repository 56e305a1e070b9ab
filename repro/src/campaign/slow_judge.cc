#include "campaign/slow_judge.h"

#include <algorithm>

#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr unsigned max_confirmations = 2;
constexpr std::ptrdiff_t max_alike = 2;
constexpr std::size_t max_waiting = 50;

// Empty where it was not stopped for time, or left no stack.
std::string place_of(const StoppedInput& stopped) {
  std::string place;
  for (const Frame& frame : stopped.seen.stack) {
    if (frame.in_library && stopped.candidate.ran_out_of_time()) (place += frame.function) += ' ';
  }
  return place;
}

}  // namespace

void SlowJudge::submit(StoppedInput stopped) {
  if (count_if_known(stopped) == Fate::judged) return stopped.candidate.remove();
  const auto group = [](const StoppedInput& slow) {
    return group_of(slow.seen.verdict, slow.seen.signature);
  };
  const std::string stopped_in = group(stopped);
  const std::scoped_lock lock{mutex_};
  const auto alike =
      std::count_if(waiting_.begin(), waiting_.end(),
                    [&](const StoppedInput& other) { return group(other) == stopped_in; });
  if ((!stopped.has_log || alike < max_alike) && waiting_.size() < max_waiting)
    waiting_.push_back(std::move(stopped));
}

bool SlowJudge::judge_next(Executor& executor) {
  std::unique_lock lock{mutex_};
  if (waiting_.empty()) return false;
  const StoppedInput stopped = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  if (count_if_known(stopped) == Fate::judged || confirm(executor, stopped) == Fate::judged)
    stopped.candidate.remove();
  return true;
}

// One stack does not show what loops. So an input counts as a stored hang only where a replay has
// shown that hang for another that was stopped at the very same place.
Fate SlowJudge::count_if_known(const StoppedInput& stopped) {
  const std::scoped_lock lock{mutex_};
  const auto hang = hangs_.find(place_of(stopped));
  if (hang == hangs_.end() || !store_.find(hang->second)) return Fate::still_pending;
  store_.count_again(hang->second);
  return Fate::judged;
}

Fate SlowJudge::confirm(Executor& executor, const StoppedInput& stopped) {
  const std::string& target = stopped.candidate.target;
  const Limits brief = briefly(limits_);
  Result result = executor.run(recorder_.past_known_values(target, stopped.input, brief));
  if (result.verdict == Verdict::timeout && brief.time < limits_.time &&
      !store_.find(finding_id(result))) {
    unsigned& slow = merely_slow_[result.signature];
    if (slow >= max_confirmations) return Fate::still_pending;
    result = executor.run(recorder_.past_known_values(target, stopped.input, limits_));
    if (result.verdict != Verdict::timeout) ++slow;
  }
  if (!is_finding(result.verdict)) return Fate::judged;
  const std::string id = recorder_.record(executor, target, result, stopped.input);
  const std::scoped_lock lock{mutex_};
  if (result.verdict == Verdict::timeout && !place_of(stopped).empty())
    hangs_[place_of(stopped)] = id;
  return Fate::judged;
}

}  // namespace scifuzz::repro
