#include "conform/examiner.h"

#include "compare/descriptions.h"
#include "minimize/reducer.h"
#include "protocol/witness.h"

namespace scifuzz::repro {

Score Examiner::score(const Example& example) {
  const Clock::time_point started = Clock::now();
  Score score = attempt(example);
  // An earlier file may have left a persistent reader confused.
  if ((score.mark == Mark::wrong || score.mark == Mark::refused) && executor_.restart())
    score = attempt(example);
  score.duration = since(started);
  return score;
}

Score Examiner::attempt(const Example& example) {
  const Result result =
      executor_.has_reader()
          ? executor_.run({.target = suite_.format().target,
                           .input = example.content,
                           .limits = limits_,
                           .file_name = suite_.file_name(example),
                           .most_output = most_reader_output})
          : run_tool(executor_, suite_.format().library, "describe", example.content, limits_);
  if (result.verdict == Verdict::rejected) return {.mark = Mark::refused, .detail = result.refusal};
  if (result.verdict != Verdict::ok)
    return {result.verdict == Verdict::timeout ? Mark::timeout : Mark::crash,
            result.signature,
            {},
            result.signature};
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
