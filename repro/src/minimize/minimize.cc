#include "minimize/minimize.h"

#include "builds/catalogue.h"
#include "minimize/reducer.h"
#include "replay/recipes.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds shortest_probe{0.25};
constexpr Seconds least_processor_time{0.04};
constexpr Seconds between_confirmations{1};

// A screen has kept a file that does not fail in a fresh process.
struct Misled : std::exception {};

// A crash that needs no allocation to fail must not turn into one that does.
bool is_same_fault(const Result& result, const Result& original) {
  return result.verdict == original.verdict && result.signature == original.signature &&
         result.allocation_limit >= original.allocation_limit;
}

// Candidates get a fraction of the time limit: each one that hangs would cost all of it.
ReplayOptions first_probe(const Failure& failure, Replayer& replayer, ReplayOptions probe) {
  if (failure.result.verdict != Verdict::timeout) {
    Seconds quickest = Seconds::max();
    for (int attempt = 0; attempt < 2; ++attempt) {  // The first may have to start a worker.
      const Clock::time_point started = Clock::now();
      replayer.replay(failure.target, failure.input, probe);
      quickest = std::min(quickest, since(started));
    }
    probe.give_up_after = std::max(least_processor_time, 3 * quickest);
    probe.limits.time = std::max(4 * shortest_probe, 10 * quickest);
    return probe;
  }
  const Seconds limit = probe.limits.time;
  for (probe.limits.time = shortest_probe; probe.limits.time < limit; probe.limits.time *= 4) {
    if (is_same_fault(replayer.replay(failure.target, failure.input, probe), failure.result)) break;
  }
  return probe;
}

class Minimizer {
 public:
  Minimizer(const Failure& failure, std::span<Replayer> replayers, const MinimizeOptions& options)
      : failure_(failure),
        replayers_(replayers),
        options_(options),
        full_{.limits = options.limits,
              .check_leaks = failure.result.verdict == Verdict::leak,
              .file_name = failure.file_name,
              .wants_report = false,
              .sought = failure.result.signature},
        probe_(full_) {
    probe_.allocation_limit = failure.result.allocation_limit;
    screened_ = replayers[0].screened(failure.target, failure.input, failure.result, probe_);
    if (screened_) probe_.screens_for = &*screened_;
    probe_ = first_probe(failure, replayers[0], probe_);
    const bool another_limit_may_prevail = is_fatal(failure.result.verdict)
                                               ? probe_.allocation_limit < full_.limits.memory
                                               : failure.result.verdict != Verdict::timeout;
    confirms_each_ = another_limit_may_prevail && !screened_;
  }

  Failure run() {
    for (;;) {
      probe_.limits.time = std::min(probe_.limits.time, full_.limits.time);
      if (std::optional<Failure> best = attempt()) return ended(std::move(*best));
      if (screened_ && !std::exchange(confirms_each_, true)) continue;
      // What was left is slow, but ends. Start again with more patience.
      pass_on(failure_.input);
      if (probe_.limits.time == full_.limits.time || Clock::now() > deadline_)
        return ended(failure_);
      probe_.limits.time *= 8;
    }
  }

 private:
  // Empty where a replay under the full limits does not confirm what it has come to.
  std::optional<Failure> attempt() try {
    Reducer reducer{
        start_,
        {format_of(failure_.target).map, std::bind_front(&Minimizer::is_interesting, this),
         std::bind_front(&Minimizer::note_progress, this), static_cast<unsigned>(replayers_.size()),
         deadline_}};
    reduce(reducer);
    if (reducer.best() == failure_.input) return failure_;
    const Result result = replayers_[0].replay(
        failure_.target, reducer.best(),
        {.limits = options_.limits, .file_name = failure_.file_name, .sought = full_.sought});
    if (!is_same_fault(result, failure_.result)) return {};
    return Failure{failure_.target, reducer.best(), result, failure_.file_name};
  } catch (const Misled&) {
    return {};
  }

  bool is_interesting(unsigned thread, Bytes candidate) {
    return options_.is_worth_trying(candidate) &&
           is_same_fault(replayers_[thread].replay(failure_.target, candidate, probe_),
                         screened_ ? *screened_ : failure_.result) &&
           (!confirms_each_ || is_confirmed(thread, candidate));
  }

  bool is_confirmed(unsigned thread, Bytes candidate) {
    return is_same_fault(replayers_[thread].replay(failure_.target, candidate, full_),
                         failure_.result);
  }

  void note_progress(Bytes best) {
    if (screened_ && !confirms_each_) {
      if (since(passed_on_) < between_confirmations) return;
      if (!is_confirmed(0, best)) throw Misled{};
    }
    pass_on(best);
  }

  void pass_on(Bytes best) {
    start_.assign(best.begin(), best.end());
    passed_on_ = Clock::now();
    options_.on_progress(best);
  }

  [[nodiscard]] Failure ended(Failure best) const {
    best.is_minimal = Clock::now() < deadline_;
    return best;
  }

  const Failure& failure_;
  std::span<Replayer> replayers_;
  const MinimizeOptions& options_;
  Clock::time_point deadline_ =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(options_.time);
  ReplayOptions full_;
  ReplayOptions probe_;
  std::optional<Result> screened_;
  bool confirms_each_ = false;
  Buffer start_ = failure_.input;
  Clock::time_point passed_on_ = Clock::now();
};

// The file must stay valid, so it is the recipe that shrinks, and it writes the witness anew.
Failure minimize_recipe(const Failure& failure, std::span<Replayer> replayers,
                        const MinimizeOptions& options) {
  const auto replay = [&](Bytes recipe) {
    return replayers[0].replay(failure.target, recipe,
                               {.limits = options.limits, .sought = failure.result.signature});
  };
  Failure recipe = failure;
  recipe.input = recipe_of(failure.input);
  recipe.result = replay(recipe.input);
  // Another generator made it.
  if (recipe.result.signature != failure.result.signature) {
    Failure unchanged = failure;
    unchanged.is_minimal = true;
    return unchanged;
  }

  MinimizeOptions with_witnesses = options;
  with_witnesses.on_progress = [&](Bytes best) {
    const bool has_file = !recipe.result.witness.empty();
    options.on_progress(
        input_to_store(failure.target, best, has_file ? replay(best) : recipe.result));
  };
  Failure minimized = Minimizer{recipe, replayers, with_witnesses}.run();
  minimized.input = input_to_store(failure.target, minimized.input, minimized.result);
  return minimized;
}

}  // namespace

Failure minimize(const Failure& failure, std::span<Replayer> replayers,
                 const MinimizeOptions& options) {
  return format_of(failure.target).takes_recipes ? minimize_recipe(failure, replayers, options)
                                                 : Minimizer{failure, replayers, options}.run();
}

}  // namespace scifuzz::repro
