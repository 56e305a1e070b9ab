#include "gates/new_findings.h"

#include <algorithm>

#include "campaign/backlog.h"
#include "findings/known_faults.h"
#include "io/error.h"
#include "io/text.h"
#include "replay/seed_check.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

std::vector<Finding> Gate::find_new(const FindingStore& store) {
  std::vector<Finding> findings = store.all();
  std::erase_if(findings, [&](const Finding& finding) {
    // A finding keeps the flavour that showed it first, which may have an excuse that ours lacks.
    const bool is_uncovered =
        is_new(finding) ||
        (!finding.is_of(build_) && store.has_seen(finding.id) &&
         is_new(make_finding(build_, finding.target, finding.result, finding.limits)));
    return !is_uncovered || (baseline_ != nullptr && build_.has_replayer(finding.target) &&
                             !baseline_->lacks(finding, store.folder_of(finding.id)));
  });
  return findings;
}

Answers Gate::judge_the_rest(const CampaignPlan& plan, FindingStore& store,
                             const std::vector<TargetSummary>& summaries) {
  Answers answers;
  Backlog backlog{build_, plan, store, [&] { return !find_new(store).empty(); }};
  const Answer corpus = backlog.replay_corpus();
  answers.add(backlog.judge_pending(true));
  answers.add(corpus);
  if (store.count_damaged() != 0)
    answers.add(Answer::unknown(counted(store.count_damaged(), "finding") +
                                " cannot be read, and may be new"));
  // Libraries that refuse a valid file hide all that lies behind it. A harness cannot say so.
  Bench bench{build_, plan.jobs};
  for (const LostSeed& seed :
       check_seeds(bench, build_.is_a_harness() ? std::vector<Target>{} : plan.targets, plan.limits)
           .lost) {
    if (seed.is_refused && (baseline_ == nullptr || baseline_->opens(seed.target, seed.file)))
      answers.add(Answer::unknown(
          fmt::format("the seed {} {}, so it has not passed", seed.name, seed.change)));
  }
  for (const TargetSummary& summary : summaries) {
    if (!summary.has_mutated)
      answers.add(
          Answer::unknown(summary.target + " never got beyond its seeds, so it has not passed"));
  }
  return answers;
}

bool Gate::is_new(const Finding& finding) {
  return !(mutes_ && is_known_fault(finding)) &&
         std::none_of(cases_.begin(), cases_.end(),
                      [&](const Case& regression) { return excuses(regression, finding); });
}

// A case stands for a bug only where it still fails. In a function that has been mended, a finding
// is another bug.
bool Gate::excuses(const Case& regression, const Finding& finding) {
  const Behaviour* recorded =
      regression.recorded_for(finding.flavour(), !finding.source_trees.empty());
  if (recorded == nullptr || recorded->verdict != finding.result.verdict) return false;
  const bool as_recorded = recorded->group() == finding.group();
  // A tree of one's own may have mended it, and only this build can be asked.
  if (!finding.is_of(build_)) return as_recorded && finding.source_trees.empty();
  // Its group may have been recorded under a former name.
  const bool may_be_renamed = regression.input_hash.empty() && regression.target == finding.target;
  if ((!as_recorded && !may_be_renamed) || !build_.has_replayer(regression.target)) {
    return as_recorded && finding.source_trees.empty();
  }
  if (!replayed_.contains(regression.name())) {
    const std::optional<Buffer> input = regression.read_input();
    Result result =
        input ? executor_.run({regression.target, *input, regression.limits}) : Result{};
    replayed_[regression.name()] = std::move(result);
  }
  const Result& now = replayed_[regression.name()];
  return is_in_group_of(now, recorded->verdict, recorded->signature) &&
         is_in_group_of(now, finding.result.verdict, finding.result.signature);
}

}  // namespace scifuzz::repro
