#include "minimize/minimize.h"

#include "builds/catalogue.h"
#include "exec/recipes.h"
#include "minimize/reducer.h"
#include "protocol/witness.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds shortest_trial{0.25};
constexpr Seconds least_processor_time{0.04};

// A screen has kept a file that does not fail in a fresh process.
struct Misled : std::exception {};

// A crash that needs no allocation to fail must not turn into one that does.
bool is_same_fault(const Result& result, const Result& original) {
  return result.verdict == original.verdict && result.signature == original.signature &&
         result.allocation_limit >= original.allocation_limit;
}

Result run(Executor& executor, Execution execution, Bytes input) {
  execution.input = input;
  return executor.run(execution);
}

// Filling all of the memory takes seconds, so such a fault is screened with a part of it.
std::optional<Result> screen_with_less_memory(Execution& trial, const Fault& fault,
                                              Executor& executor) {
  constexpr std::uint64_t part = 256 * mebibyte;
  if (!fault.result.signature.starts_with("memory-limit") || trial.limits.memory < 2 * part)
    return {};
  Execution smaller = trial;
  smaller.limits.memory = part;
  Result shown = executor.run(smaller);
  if (shown.signature != fault.result.signature) return {};
  trial = smaller;
  return shown;
}

// Candidates get a fraction of the time limit: each one that hangs would cost all of it.
void shorten(Execution& trial, const Fault& fault, Executor& executor) {
  if (fault.result.verdict != Verdict::timeout) {
    Seconds quickest = Seconds::max();
    for (int attempt = 0; attempt < 2; ++attempt) {  // The first may have to start a worker.
      const Clock::time_point started = Clock::now();
      executor.run(trial);
      quickest = std::min(quickest, since(started));
    }
    trial.give_up_after = std::max(least_processor_time, 3 * quickest);
    trial.limits.time = std::max(4 * shortest_trial, 10 * quickest);
    return;
  }
  trial.limits.time = shortest_trial;
  while (trial.limits.time < fault.limits.time && !is_same_fault(executor.run(trial), fault.result))
    trial.limits.time *= 4;
}

class Minimizer {
 public:
  Minimizer(const Fault& fault, std::span<Executor> executors, const MinimizeOptions& options)
      : fault_(fault),
        executors_(executors),
        options_(options),
        full_(fault.execution(fault.input)) {
    full_.request.sought = fault.result.signature;
    full_.wants_report = full_.tells_refusals = false;
    trial_ = full_;
    trial_.request.allocation_limit = fault.result.allocation_limit;
    screened_ = fault.screen(executors[0], trial_);
    if (!screened_) screened_ = screen_with_less_memory(trial_, fault, executors[0]);
    shorten(trial_, fault, executors[0]);
    const bool another_limit_may_prevail = is_fatal(fault.result.verdict)
                                               ? fault.result.allocation_limit < fault.limits.memory
                                               : fault.result.verdict != Verdict::timeout;
    confirms_each_ = another_limit_may_prevail && !screened_;
    confirmation_ = full_;
    // Where its allocation is granted, it may take seconds to fill the memory. Only the last replay
    // waits for that.
    if (another_limit_may_prevail && is_fatal(fault.result.verdict))
      confirmation_.give_up_after = 4 * trial_.give_up_after;
  }

  Minimized reduce_all() {
    for (;;) {
      trial_.limits.time = std::min(trial_.limits.time, fault_.limits.time);
      if (std::optional<Fault> best = attempt())
        return {std::move(*best), Clock::now() < deadline_};
      if (screened_ && !std::exchange(confirms_each_, true)) continue;
      // What was left is slow, but ends. Start again with more patience.
      pass_on(fault_.input);
      confirmation_ = full_;
      if (trial_.limits.time == fault_.limits.time || Clock::now() > deadline_)
        return {fault_, Clock::now() < deadline_};
      trial_.limits.time *= 8;
    }
  }

 private:
  // Empty where a replay under the full limits does not confirm what it has come to.
  std::optional<Fault> attempt() try {
    Reducer reducer{
        start_,
        {format_of(fault_.target).map, std::bind_front(&Minimizer::is_interesting, this),
         std::bind_front(&Minimizer::note_progress, this), static_cast<unsigned>(executors_.size()),
         deadline_, format_of(fault_.target).takes_recipes ? recipe_step_size : 1}};
    reduce(reducer);
    Fault best = fault_;
    if (reducer.best() == fault_.input) return best;
    Execution whole = full_;
    whole.wants_report = whole.request.check_leaks = true;
    best.result = run(executors_[0], whole, best.input = reducer.best());
    return is_same_fault(best.result, fault_.result) ? std::optional{best} : std::nullopt;
  } catch (const Misled&) {
    return {};
  }

  bool is_interesting(unsigned thread, Bytes candidate) {
    return options_.is_worth_trying(candidate) &&
           is_same_fault(run(executors_[thread], trial_, candidate),
                         screened_ ? *screened_ : fault_.result) &&
           (!confirms_each_ || is_confirmed(thread, candidate));
  }

  bool is_confirmed(unsigned thread, Bytes candidate) {
    return is_same_fault(run(executors_[thread], confirmation_, candidate), fault_.result);
  }

  void note_progress(Bytes best) {
    if (screened_ && !confirms_each_) {
      if (since(passed_on_) < between_confirmations_) return;
      const Clock::time_point started = Clock::now();
      if (!is_confirmed(0, best)) throw Misled{};
      between_confirmations_ = std::max(between_confirmations_, 3 * since(started));
    }
    pass_on(best);
  }

  void pass_on(Bytes best) {
    start_.assign(best.begin(), best.end());
    passed_on_ = Clock::now();
    options_.on_progress(best);
  }

  const Fault& fault_;
  std::span<Executor> executors_;
  const MinimizeOptions& options_;
  Clock::time_point deadline_ =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(options_.time);
  Execution full_;
  Execution confirmation_;
  Execution trial_;
  std::optional<Result> screened_;
  bool confirms_each_ = false;
  Seconds between_confirmations_{1};
  Buffer start_ = fault_.input;
  Clock::time_point passed_on_ = Clock::now();
};

}  // namespace

Minimized minimize(const Fault& fault, std::span<Executor> executors,
                   const MinimizeOptions& options) {
  if (!format_of(fault.target).takes_recipes)
    return Minimizer{fault, executors, options}.reduce_all();
  // The file must stay valid, so it is the recipe that shrinks, and it writes the witness anew.
  const auto replay = [&](Bytes recipe) {
    return executors[0].run(
        {fault.target, recipe, fault.limits, {.sought = fault.result.signature}});
  };
  Fault recipe = fault;
  recipe.input = recipe_of(fault.input);
  recipe.result = replay(recipe.input);
  // Another generator made it.
  if (recipe.result.signature != fault.result.signature) return {fault, true};
  MinimizeOptions with_witnesses = options;
  with_witnesses.on_progress = [&](Bytes best) {
    const bool has_file = !recipe.result.witness.empty();
    options.on_progress(
        input_to_store(fault.target, best, has_file ? replay(best) : recipe.result));
  };
  Minimized minimized = Minimizer{recipe, executors, with_witnesses}.reduce_all();
  minimized.input = input_to_store(fault.target, minimized.input, minimized.result);
  return minimized;
}

}  // namespace scifuzz::repro
