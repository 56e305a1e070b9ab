#include "conform/examiner.h"

#include "compare/descriptions.h"
#include "minimize/reducer.h"
#include "protocol/witness.h"

namespace scifuzz::repro {

namespace {

Score of_a_fault(const Result& result) {
  return {result.verdict == Verdict::timeout ? Mark::timeout : Mark::crash,
          result.signature,
          {},
          result.signature};
}

}  // namespace

Score Examiner::score(const Example& example) {
  const Clock::time_point started = Clock::now();
  const bool is_invalid = !example.original.empty();
  const auto once = [&] { return is_invalid ? attempt_invalid(example) : attempt(example); };
  Score score = once();
  // An earlier file may have left a persistent reader confused.
  if ((score.mark == Mark::wrong || score.mark == Mark::refused) && executor_.restart())
    score = once();
  score.duration = since(started);
  score.wanted = is_invalid ? Mark::refused : Mark::right;
  return score;
}

Result Examiner::read(const Example& example, Bytes content) {
  if (!executor_.has_reader() && example.original.empty())
    return run_tool(executor_, suite_.format().library, "describe", content, limits_);
  return executor_.run({.target = suite_.format().target,
                        .input = content,
                        .limits = limits_,
                        .request = {.check_leaks = false, .mutes = true},
                        .file_name = suite_.file_name(example),
                        .most_output = most_reader_output});
}

// A reader may refuse the whole file or only the object. That counts where it reads the valid file
// from which this one was made.
Score Examiner::attempt_invalid(const Example& example) {
  const auto refusals = [&](const Result& result) -> std::uint64_t {
    return result.verdict == Verdict::rejected
               ? unlimited
               : result.counts.failed + count_unsupported(result.output);
  };
  const Result result = read(example, example.content);
  // Our own target of a library reports that it accepts one.
  if (result.verdict == Verdict::wrong_value) return {Mark::accepted};
  if (result.verdict != Verdict::ok && result.verdict != Verdict::rejected)
    return of_a_fault(result);
  const Result valid = read(example, example.original);
  if (valid.verdict == Verdict::ok && refusals(result) > refusals(valid))
    return {.mark = Mark::refused, .detail = result.refusal, .has_values = true};
  if (valid.verdict == Verdict::ok && refusals(valid) == 0)
    return {.mark = Mark::accepted, .detail = example.about, .has_values = true};
  return {.mark = Mark::unsupported, .detail = "it does not read the valid file either"};
}

Score Examiner::attempt(const Example& example) {
  const Result result = read(example, example.content);
  if (result.verdict == Verdict::rejected) return {.mark = Mark::refused, .detail = result.refusal};
  if (result.verdict != Verdict::ok) return of_a_fault(result);
  const Judgement judgement = judge_description(example.expected, result.output);
  using enum Judgement::State;
  const Mark mark = judgement.state == right   ? Mark::right
                    : judgement.state == wrong ? Mark::wrong
                                               : Mark::unsupported;
  return {mark,
          judgement.kind,
          judgement.place,
          judgement.text(),
          judgement.reader,
          judgement.has_values};
}

// The file must stay valid, so it is the recipe that shrinks.
Example shrink(const Example& example, const Score& failure, const Suite& suite,
               std::span<Examiner> examiners, Seconds time) {
  const auto fails_alike = [&](unsigned thread, Bytes recipe) {
    const std::optional<Example> smaller =
        suite.write_from(recipe, example.feature, examiners[thread].executor());
    if (!smaller) return false;
    const Score score = examiners[thread].score(*smaller);
    return score.mark == failure.mark && score.kind == failure.kind;
  };
  Reducer reducer{
      example.recipe,
      {Format{}.map, fails_alike, [](Bytes) {}, static_cast<unsigned>(examiners.size()),
       Clock::now() + std::chrono::duration_cast<Clock::duration>(time), recipe_step_size}};
  reduce(reducer);
  return suite.write_from(reducer.best(), example.feature + "-shrunk", examiners[0].executor())
      .value_or(example);
}

}  // namespace scifuzz::repro
