#include "minimize/minimize.h"

#include "minimize/reducer.h"
#include "replay/formats.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds shortest_probe{0.25};

// A crash that needs no allocation to fail must not turn into one that does.
bool is_same_fault(const Result& result, const Result& original) {
  return result.verdict == original.verdict && result.signature == original.signature &&
         result.allocation_limit >= original.allocation_limit;
}

// Candidates get a fraction of the time limit: each one that hangs would cost all of it.
Seconds first_probe(const Failure& failure, Replayer& replayer, const ReplayOptions& options) {
  if (failure.result.verdict != Verdict::timeout) {
    const Clock::time_point started = Clock::now();
    replayer.replay(failure.target, failure.input, options);
    return std::max(shortest_probe, 3 * since(started));
  }
  ReplayOptions probe = options;
  for (probe.limits.time = shortest_probe; probe.limits.time < options.limits.time;
       probe.limits.time *= 4) {
    if (is_same_fault(replayer.replay(failure.target, failure.input, probe), failure.result)) break;
  }
  return probe.limits.time;
}

}  // namespace

Failure minimize(const Failure& failure, std::span<Replayer> replayers,
                 const MinimizeOptions& options) {
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(options.time);
  const ReplayOptions full{options.limits, failure.result.verdict == Verdict::leak, 0,
                           failure.file_name, false};
  ReplayOptions probe = full;
  probe.allocation_limit = failure.result.allocation_limit;
  probe.limits.time = first_probe(failure, replayers[0], probe);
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
      return fails(probe) && (!another_limit_may_prevail || fails(full));
    };
    Reducer reducer{failure.input,
                    {format_of(failure.target).map, is_interesting, options.on_progress,
                     static_cast<unsigned>(replayers.size()), deadline}};
    reduce(reducer);
    if (reducer.best() == failure.input) return failure;
    const Result result = replayers[0].replay(
        failure.target, reducer.best(), {.limits = options.limits, .file_name = failure.file_name});
    if (is_same_fault(result, failure.result))
      return {failure.target, reducer.best(), result, failure.file_name};
    // What was left is slow, but ends. Start again with more patience.
    options.on_progress(failure.input);
    if (probe.limits.time == full.limits.time || Clock::now() > deadline) return failure;
  }
}

}  // namespace scifuzz::repro
