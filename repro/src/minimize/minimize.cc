#include "minimize/minimize.h"

#include "builds/catalogue.h"
#include "minimize/reducer.h"
#include "replay/recipes.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds shortest_probe{0.25};
constexpr Seconds least_processor_time{0.04};

// A crash that needs no allocation to fail must not turn into one that does.
bool is_same_fault(const Result& result, const Result& original) {
  return result.verdict == original.verdict && result.signature == original.signature &&
         result.allocation_limit >= original.allocation_limit;
}

// Candidates get a fraction of the time limit: each one that hangs would cost all of it.
ReplayOptions first_probe(const Failure& failure, Replayer& replayer, ReplayOptions probe) {
  probe.allocation_limit = failure.result.allocation_limit;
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

Failure minimize_bytes(const Failure& failure, std::span<Replayer> replayers,
                       const MinimizeOptions& options) {
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(options.time);
  const ReplayOptions full{.limits = options.limits,
                           .check_leaks = failure.result.verdict == Verdict::leak,
                           .file_name = failure.file_name,
                           .wants_report = false,
                           .sought = failure.result.signature};
  ReplayOptions probe = first_probe(failure, replayers[0], full);
  const bool another_limit_may_prevail = is_fatal(failure.result.verdict)
                                             ? probe.allocation_limit < full.limits.memory
                                             : failure.result.verdict != Verdict::timeout;
  for (;; probe.limits.time *= 8) {
    probe.limits.time = std::min(probe.limits.time, full.limits.time);
    const auto is_interesting = [&](unsigned thread, Bytes candidate) {
      const auto fails = [&](const ReplayOptions& how) {
        return is_same_fault(replayers[thread].replay(failure.target, candidate, how),
                             failure.result);
      };
      return options.is_worth_trying(candidate) && fails(probe) &&
             (!another_limit_may_prevail || fails(full));
    };
    Reducer reducer{failure.input,
                    {format_of(failure.target).map, is_interesting, options.on_progress,
                     static_cast<unsigned>(replayers.size()), deadline}};
    reduce(reducer);
    const auto ended = [&](Failure best) {
      best.is_minimal = Clock::now() < deadline;
      return best;
    };
    if (reducer.best() == failure.input) return ended(failure);
    const Result result = replayers[0].replay(
        failure.target, reducer.best(),
        {.limits = options.limits, .file_name = failure.file_name, .sought = full.sought});
    if (is_same_fault(result, failure.result))
      return ended({failure.target, reducer.best(), result, failure.file_name});
    // What was left is slow, but ends. Start again with more patience.
    options.on_progress(failure.input);
    if (probe.limits.time == full.limits.time || Clock::now() > deadline) return ended(failure);
  }
}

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
  Failure minimized = minimize_bytes(recipe, replayers, with_witnesses);
  minimized.input = input_to_store(failure.target, minimized.input, minimized.result);
  return minimized;
}

}  // namespace

Failure minimize(const Failure& failure, std::span<Replayer> replayers,
                 const MinimizeOptions& options) {
  const bool is_recipe = format_of(failure.target).takes_recipes;
  return (is_recipe ? minimize_recipe : minimize_bytes)(failure, replayers, options);
}

}  // namespace scifuzz::repro
