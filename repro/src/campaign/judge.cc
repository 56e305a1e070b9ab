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
constexpr unsigned max_slow_confirmations = 2;

constexpr std::ptrdiff_t max_slow_alike = 2;
constexpr std::size_t max_slow_waiting = 50;

// Long enough to see where a hang loops, and to let an input that is only slow finish.
constexpr Seconds short_replay{2};

// A hang would cost the sweep its share for a long while.
constexpr Seconds longest_sweep{0.2};

Limits briefly(const Limits& limits) {
  return {limits.memory, std::min(limits.time, short_replay)};
}

}  // namespace

Judge::Judge(const Build& build, const Layout& layout, const std::vector<Target>& targets,
             FindingStore& store, const Limits& limits, bool announces)
    : build_(build),
      layout_(layout),
      store_(store),
      limits_(limits),
      recorder_(build, store, limits, announces),
      unjudged_(build, layout, targets) {
  for (const Target& target : targets) {
    for (const fs::path& path : layout.pending_inputs(target.name))
      submit({target.name, path, true, !build.is_instrumented()});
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

std::optional<Judge::Evidence> Judge::gather(const Candidate& candidate) const {
  Evidence evidence{candidate, {}, {}};
  Run run;
  run.wait_status = SIGKILL;
  try {
    evidence.input = read_file(candidate.input);
    evidence.has_log = fs::exists(candidate.log());
    if (evidence.has_log) run.errors = read_text(candidate.log());
    evidence.seen = classify(run, *build_.symbolizer);
  } catch (const std::runtime_error& error) {
    if (!fs::exists(candidate.input)) {
      // Another fuzzer found the same bytes, or another campaign judged them.
      fs::remove(candidate.log());
    } else if (candidate.is_left_over) {
      leave_out(candidate.input, error.what());
    } else {
      throw;
    }
    return {};
  }
  evidence.seen.allocation_limit = fuzzing_allocation_limit;
  return evidence;
}

// A wrong value that is stored already must not hide what else the input does.
ReplayOptions Judge::past_known_values(const Limits& limits) const {
  return {.limits = limits, .ignored = store_.wrong_values()};
}

bool Judge::judge_next(Replayer& replayer) {
  std::optional<Candidate> candidate = take_first(submitted_);
  const bool is_fresh = candidate.has_value();
  if (!candidate) candidate = take_first(familiar_);
  if (!candidate) return false;
  std::optional<Evidence> evidence = gather(*candidate);
  if (!evidence) return true;
  if (!candidate->ran_out_of_time() && !candidate->ran_out_of_memory()) {
    if (is_fresh && candidate->is_foreign &&
        ++foreign_counts_[evidence->seen.signature] > max_slow_confirmations) {
      const std::scoped_lock lock{mutex_};
      familiar_.push_back(*candidate);
      return true;
    }
    if (!confirm_crash(replayer, *evidence)) return true;
  } else if (!count_if_known_hang(*evidence)) {
    put_off(std::move(*evidence));
    return true;
  }
  candidate->remove();
  return true;
}

// Slow inputs come faster than they can be replayed, so only a few from each place wait their turn.
// The others stay pending for a later run.
void Judge::put_off(Evidence evidence) {
  const auto place = [](const Evidence& slow) {
    return group_of(slow.seen.verdict, slow.seen.signature);
  };
  const std::string stopped_in = place(evidence);
  const std::scoped_lock lock{mutex_};
  const auto alike = std::count_if(slow_.begin(), slow_.end(), [&](const Evidence& other) {
    return place(other) == stopped_in;
  });
  if ((evidence.has_log && alike >= max_slow_alike) || slow_.size() >= max_slow_waiting) return;
  slow_.push_back(std::move(evidence));
}

// Returns false for a file that stays: one that never stopped a fuzzer, or is slow to replay.
bool Judge::confirm_crash(Replayer& replayer, const Evidence& evidence) {
  if (evidence.candidate.is_foreign && is_named_by_an_engine(evidence.candidate.input)) {
    confirm_foreign_crash(replayer, evidence);
    return true;
  }
  if (evidence.has_log) return confirm_logged_crash(replayer, evidence);
  const std::string& target = evidence.candidate.target;
  const Result result = replayer.replay(target, evidence.input, past_known_values(limits_));
  const bool has_crashed = is_named_by_an_engine(evidence.candidate.input);
  if (!has_crashed && !is_finding(result.verdict)) {
    leave_out(evidence.candidate.input, "it does not fail, and no fuzzer has saved it");
    return false;
  }
  if (has_crashed && !is_fatal(result.verdict) && result.verdict != Verdict::wrong_value) {
    recorder_.record(replayer, target, {Verdict::crash, "a crash without a report"}, evidence.input,
                     true);
  }
  if (is_finding(result.verdict)) recorder_.record(replayer, target, result, evidence.input);
  return true;
}

bool Judge::confirm_logged_crash(Replayer& replayer, const Evidence& evidence) {
  const std::string& target = evidence.candidate.target;
  const std::string& seen = evidence.seen.signature;
  const std::string id =
      confirmed_as_.contains(seen) ? confirmed_as_[seen] : finding_id(evidence.seen);
  if (const auto known = store_.find(id);
      known && tells_bugs_apart(evidence.seen) &&
      (!known->flaky || failed_confirmations_[seen] >= max_confirmations)) {
    recorder_.keep_if_at_another_line(id, evidence.seen, evidence.input);
    store_.count_again(id);
    return true;
  }
  // A replay takes steps that the fuzzer has left out. A hang in one would hold up all other
  // crashes.
  ReplayOptions options = past_known_values(briefly(limits_));
  if (evidence.seen.verdict == Verdict::wrong_value) options.sought = seen;
  const Result result = replayer.replay(target, evidence.input, options);
  if (result.verdict == Verdict::timeout && short_replay < limits_.time) {
    if (build_.is_instrumented())
      recorder_.record(replayer, target, evidence.seen, evidence.input, true);
    put_off(evidence);
    return false;
  }
  const std::string stored_as =
      is_finding(result.verdict) ? recorder_.record(replayer, target, result, evidence.input) : "";
  if (is_fatal(result.verdict) || result.verdict == evidence.seen.verdict) {
    if (tells_bugs_apart(result)) confirmed_as_[seen] = stored_as;
  } else if (build_.is_instrumented()) {
    ++failed_confirmations_[seen];
    recorder_.record(replayer, target, evidence.seen, evidence.input, true);
  } else {
    // In installed libraries an earlier input may have damaged the heap unseen.
    keep_unconfirmed(evidence);
  }
  return true;
}

void Judge::confirm_foreign_crash(Replayer& replayer, const Evidence& evidence) {
  const std::string& target = evidence.candidate.target;
  ReplayOptions options = past_known_values(limits_);
  options.give_up_after = longest_sweep;
  if (evidence.seen.verdict == Verdict::wrong_value) options.sought = evidence.seen.signature;
  const Result result = replay_briefly(replayer, target, evidence.input, options);
  if (!is_fatal(result.verdict)) keep_unconfirmed(evidence);
}

// Without instrumentation most overflows pass unseen, so one input of each is kept for valgrind.
void Judge::keep_unconfirmed(const Evidence& evidence) {
  if (evidence.seen.verdict != Verdict::crash) return;
  const fs::path kept =
      layout_.unconfirmed(evidence.candidate.target) /
      (evidence.has_log ? finding_id(evidence.seen) : fingerprint(evidence.input));
  fs::create_directories(kept.parent_path());
  if (!fs::exists(kept)) write_file(kept, evidence.input);
}

// Stores what it shows. Only a new finding is worth the second replay that its report takes.
Result Judge::replay_briefly(Replayer& replayer, const std::string& target, Bytes input,
                             ReplayOptions options) {
  options.wants_report = false;
  Result result = replayer.replay(target, input, options);
  if (!is_finding(result.verdict) || result.verdict == Verdict::timeout) {
    // An instrumented build's fuzzers find its hangs.
    if (is_finding(result.verdict) && !build_.is_instrumented()) make_pending(target, input);
    return result;
  }
  if (is_fatal(result.verdict) && !store_.find(finding_id(result))) {
    options.wants_report = true;
    Result whole = replayer.replay(target, input, options);
    if (is_fatal(whole.verdict)) result = std::move(whole);
  }
  recorder_.record(replayer, target, result, input);
  return result;
}

void Judge::make_pending(const std::string& target, Bytes slow_input) {
  const Candidate candidate{target,
                            layout_.pending(target) / ("timeout-" + fingerprint(slow_input))};
  fs::create_directories(layout_.pending(target));
  write_file(candidate.input, slow_input);
  submit(candidate);
}

bool Judge::judge_slow(Replayer& replayer) {
  const std::optional<Evidence> evidence = take_first(slow_);
  if (!evidence) return false;
  if (count_if_known_hang(*evidence) || confirm_slow(replayer, *evidence))
    evidence->candidate.remove();
  return true;
}

// Returns false where it is left to a later run.
bool Judge::confirm_slow(Replayer& replayer, const Evidence& evidence) {
  const std::string& target = evidence.candidate.target;
  const Limits brief = briefly(limits_);
  Result result = replayer.replay(target, evidence.input, past_known_values(brief));
  if (result.verdict == Verdict::timeout && brief.time < limits_.time &&
      !store_.find(finding_id(result))) {
    unsigned& slow = merely_slow_[result.signature];
    if (slow >= max_slow_confirmations) return false;
    result = replayer.replay(target, evidence.input, past_known_values(limits_));
    if (result.verdict != Verdict::timeout) ++slow;
  }
  if (is_finding(result.verdict)) recorder_.record(replayer, target, result, evidence.input);
  return true;
}

bool Judge::count_if_known_hang(const Evidence& evidence) {
  if (!evidence.candidate.ran_out_of_time()) return false;
  const Stack& stack = evidence.seen.stack;
  const auto on_stack = [&](const std::string& function) {
    return std::any_of(stack.begin(), stack.end(),
                       [&](const Frame& frame) { return frame.function == function; });
  };
  for (const Finding& finding : store_.all()) {
    const std::vector<std::string> functions = functions_of(finding.result.signature);
    if (finding.result.verdict == Verdict::timeout && !functions.empty() &&
        std::all_of(functions.begin(), functions.end(), on_stack)) {
      store_.count_again(finding.id);
      // Stopped in another function, it may be another hang beneath the same callers.
      const std::scoped_lock lock{mutex_};
      if (kept_hangs_.insert(group_of(Verdict::timeout, evidence.seen.signature)).second)
        store_.keep_also(finding.id, evidence.input);
      return true;
    }
  }
  return false;
}

bool Judge::sweep_corpus(Replayer& replayer) {
  const std::optional<UnjudgedEntries::Entry> entry = unjudged_.take();
  if (!entry) return false;
  Buffer input;
  try {
    input = read_file(entry->path);
  } catch (const std::runtime_error&) {
    return true;  // The fuzzer has replaced it with a smaller one, or it is a stray.
  }
  ReplayOptions options = past_known_values(briefly(limits_));
  options.give_up_after = longest_sweep;
  replay_briefly(replayer, entry->target, input, options);
  unjudged_.mark_judged(*entry);
  return true;
}

}  // namespace scifuzz::repro
