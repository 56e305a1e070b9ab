#include "campaign/gate.h"

#include <algorithm>

#include "campaign/triage.h"
#include "findings/known_faults.h"
#include "io/error.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

std::size_t Gate::count_new(const CampaignPlan& plan, FindingStore& store) {
  while (count_new(store) == 0 && plan.count_pending() != 0) {
    Triage triage{build_, plan.layout, plan.targets, store, plan.limits};
    while (count_new(store) == 0 &&
           (triage.judge_next(replayer_) || triage.judge_slow(replayer_))) {
      show_progress(fmt::format("judging {} left pending", counted(plan.count_pending(), "input")));
    }
    store.synchronize();
  }
  const std::size_t found = count_new(store);
  if (found == 0 && store.count_damaged() != 0) {
    fail("{} cannot be read, and may be new", counted(store.count_damaged(), "finding"));
  }
  return found;
}

std::size_t Gate::count_new(const FindingStore& store) {
  const std::vector<Finding> findings = store.all();
  return static_cast<std::size_t>(
      std::count_if(findings.begin(), findings.end(), [&](const Finding& finding) {
        return !(mutes_ && is_known_fault(finding)) &&
               std::none_of(cases_.begin(), cases_.end(),
                            [&](const Case& regression) { return excuses(regression, finding); });
      }));
}

// A case stands for a bug only where it still fails. In a function that has been mended, a finding
// is another bug.
bool Gate::excuses(const Case& regression, const Finding& finding) {
  const auto recorded = regression.recorded.find(finding.flavour());
  if (recorded == regression.recorded.end() || recorded->second.verdict != finding.result.verdict)
    return false;
  const bool as_recorded = recorded->second.group() == finding.group();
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
        input ? replayer_.replay(regression.target, *input, {regression.limits}) : Result{};
    replayed_[regression.name()] = std::move(result);
  }
  const Result& now = replayed_[regression.name()];
  return is_in_group_of(now, recorded->second.verdict, recorded->second.signature) &&
         is_in_group_of(now, finding.result.verdict, finding.result.signature);
}

}  // namespace scifuzz::repro
