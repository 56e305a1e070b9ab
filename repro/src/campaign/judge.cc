#include "campaign/judge.h"

#include <algorithm>

#include "io/text.h"
#include "protocol/allocation_sizes.h"
#include "verdict/classify.h"
#include "verdict/harm.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

// How many inputs with one signature are replayed before the rest are only counted.
constexpr unsigned max_confirmations = 5;
// After so many with one signature, an explorer's crashes wait for the others.
constexpr unsigned max_foreign_alike = 2;

// A hang would cost the sweep its share for a long while.
constexpr Seconds longest_sweep{0.2};

}  // namespace

Judge::Judge(const Build& build, const Layout& layout, const std::vector<Target>& targets,
             FindingStore& store, const Limits& limits, bool announces)
    : build_(build),
      layout_(layout),
      targets_(targets),
      store_(store),
      limits_(limits),
      recorder_(build, store, limits, announces),
      slow_(store, recorder_, limits),
      unjudged_(build, layout, targets) {
  submit_pending();
}

void Judge::submit_pending() {
  for (const Target& target : targets_) {
    for (const fs::path& path : layout_.pending_inputs(target.name))
      submit({target.name, path, true, !build_.is_instrumented()});
  }
}

void Judge::submit(const Candidate& candidate) {
  const std::scoped_lock lock{mutex_};
  submitted_.push_back(candidate);
}

bool Judge::has_work_waiting() const {
  const std::scoped_lock lock{mutex_};
  return !submitted_.empty() || !familiar_.empty() ||
         (!build_.is_instrumented() && unjudged_.count() != 0);
}

bool Judge::judge_next(Executor& executor) {
  std::optional<Candidate> candidate = take_first(submitted_);
  const bool is_fresh = candidate.has_value();
  if (!candidate) candidate = take_first(familiar_);
  if (!candidate) return false;
  std::optional<StoppedInput> stopped = read_stopped_input(*candidate, *build_.symbolizer);
  if (!stopped) return true;
  if (!candidate->ran_out_of_time() && !candidate->ran_out_of_memory()) {
    if (is_fresh && candidate->is_foreign &&
        ++foreign_counts_[stopped->seen.signature] > max_foreign_alike) {
      const std::scoped_lock lock{mutex_};
      familiar_.push_back(*candidate);
      return true;
    }
    if (confirm_crash(executor, *stopped) == Fate::judged) candidate->remove();
  } else {
    slow_.submit(std::move(*stopped));
  }
  return true;
}

Fate Judge::confirm_crash(Executor& executor, const StoppedInput& stopped) {
  if (stopped.candidate.is_foreign && is_named_by_an_engine(stopped.candidate.input)) {
    confirm_foreign_crash(executor, stopped);
    return Fate::judged;
  }
  if (stopped.has_log) return confirm_logged_crash(executor, stopped);
  const std::string& target = stopped.candidate.target;
  const Result result = executor.run(recorder_.past_known_values(target, stopped.input, limits_));
  const bool has_crashed = is_named_by_an_engine(stopped.candidate.input);
  if (!has_crashed && !is_finding(result.verdict)) {
    leave_out(stopped.candidate.input, "it does not fail, and no fuzzer has saved it");
    return Fate::still_pending;
  }
  if (has_crashed && !is_fatal(result.verdict) && result.verdict != Verdict::wrong_value) {
    recorder_.record(executor, target, {Verdict::crash, "a crash without a report"}, stopped.input,
                     true);
  }
  if (is_finding(result.verdict)) recorder_.record(executor, target, result, stopped.input);
  return Fate::judged;
}

Fate Judge::confirm_logged_crash(Executor& executor, const StoppedInput& stopped) {
  const std::string& target = stopped.candidate.target;
  const std::string& seen = stopped.seen.signature;
  const std::string id =
      confirmed_as_.contains(seen) ? confirmed_as_[seen] : finding_id(stopped.seen);
  if (const auto known = store_.find(id);
      known && tells_bugs_apart(stopped.seen) &&
      (!known->flaky || failed_confirmations_[seen] >= max_confirmations)) {
    recorder_.keep_if_at_another_line(id, stopped.seen, stopped.input);
    store_.count_again(id);
    return Fate::judged;
  }
  // A replay takes steps that the fuzzer has left out. A hang in one would hold up all other
  // crashes.
  Execution execution = recorder_.past_known_values(target, stopped.input, briefly(limits_));
  if (stopped.seen.verdict == Verdict::wrong_value) execution.request.sought = seen;
  const Result result = executor.run(execution);
  if (result.verdict == Verdict::timeout && short_replay < limits_.time) {
    if (build_.is_instrumented())
      recorder_.record(executor, target, stopped.seen, stopped.input, true);
    slow_.submit(stopped);
    return Fate::still_pending;
  }
  const std::string stored_as =
      is_finding(result.verdict) ? recorder_.record(executor, target, result, stopped.input) : "";
  if (is_fatal(result.verdict) || result.verdict == stopped.seen.verdict) {
    if (tells_bugs_apart(result)) confirmed_as_[seen] = stored_as;
  } else if (build_.is_instrumented()) {
    ++failed_confirmations_[seen];
    recorder_.record(executor, target, stopped.seen, stopped.input, true);
  } else {
    // In installed libraries an earlier input may have damaged the heap unseen.
    keep_unconfirmed(stopped);
  }
  return Fate::judged;
}

void Judge::confirm_foreign_crash(Executor& executor, const StoppedInput& stopped) {
  const std::string& target = stopped.candidate.target;
  Execution execution = recorder_.past_known_values(target, stopped.input, limits_);
  execution.give_up_after = longest_sweep;
  if (stopped.seen.verdict == Verdict::wrong_value)
    execution.request.sought = stopped.seen.signature;
  const Result result = replay_briefly(executor, execution);
  if (result.verdict == Verdict::timeout) make_pending(target, stopped.input);
  if (!is_fatal(result.verdict)) keep_unconfirmed(stopped);
}

// Without instrumentation most overflows pass unseen, so one input of each is kept for valgrind.
void Judge::keep_unconfirmed(const StoppedInput& stopped) {
  if (stopped.seen.verdict != Verdict::crash) return;
  const fs::path kept = layout_.unconfirmed(stopped.candidate.target) /
                        (stopped.has_log ? finding_id(stopped.seen) : fingerprint(stopped.input));
  fs::create_directories(kept.parent_path());
  if (!fs::exists(kept)) write_file(kept, stopped.input);
}

// Stores what it shows. Only a new finding is worth the second replay that its report takes.
Result Judge::replay_briefly(Executor& executor, Execution execution) {
  execution.wants_report = false;
  Result result = executor.run(execution);
  if (!is_finding(result.verdict) || result.verdict == Verdict::timeout) return result;
  if (is_fatal(result.verdict) && !store_.find(finding_id(result))) {
    execution.wants_report = true;
    if (Result whole = executor.run(execution); is_fatal(whole.verdict)) result = std::move(whole);
  }
  recorder_.record(executor, execution.target, result, execution.input);
  return result;
}

void Judge::make_pending(const std::string& target, Bytes slow_input) {
  const Candidate candidate{target,
                            layout_.pending(target) / ("timeout-" + fingerprint(slow_input))};
  fs::create_directories(layout_.pending(target));
  write_file(candidate.input, slow_input);
  submit(candidate);
}

bool Judge::sweep_corpus(Executor& executor, Patience patience) {
  const std::optional<UnjudgedEntries::Entry> entry = unjudged_.take();
  if (!entry) return false;
  Buffer input;
  try {
    input = read_file(entry->path);
  } catch (const std::runtime_error& error) {
    // The fuzzer may have replaced it with a smaller one.
    if (std::error_code gone; fs::file_size(entry->path, gone) <= max_input_size) {
      leave_out(entry->path, error.what());
      ++unread_entries_;
    }
    return true;
  }
  Execution execution = recorder_.past_known_values(entry->target, input, briefly(limits_));
  if (patience == Patience::short_of_time) execution.give_up_after = longest_sweep;
  const Result result = replay_briefly(executor, execution);
  // An instrumented build's fuzzers find its hangs, and a gate replays each entry again.
  if (result.verdict == Verdict::timeout &&
      (patience == Patience::whole || !build_.is_instrumented()))
    make_pending(entry->target, input);
  unjudged_.mark_judged(*entry);
  return true;
}

}  // namespace scifuzz::repro
