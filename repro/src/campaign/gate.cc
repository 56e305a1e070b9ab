#include "campaign/gate.h"

#include <algorithm>

#include "campaign/judge.h"
#include "findings/known_faults.h"
#include "io/error.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

std::vector<Finding> Gate::find_new(const CampaignPlan& plan, FindingStore& store) {
  if (plan.explorer != nullptr) {
    Judge judge{build_, plan.layout, plan.targets, store, plan.limits};
    show_progress("replaying what is left of the corpus");
    while (find_new(store).empty() && judge.sweep_corpus(replayer_)) {
    }
  }
  // Other campaigns in the folder may go on adding to it.
  std::vector<fs::path> pending = plan.pending_inputs();
  const auto forget_the_judged = [&] {
    const std::vector<fs::path> left = plan.pending_inputs();
    return std::erase_if(pending, [&](const fs::path& path) {
      return std::find(left.begin(), left.end(), path) == left.end();
    });
  };
  for (bool advances = true; advances && !pending.empty() && find_new(store).empty();) {
    show_progress(fmt::format("judging {} left pending", counted(pending.size(), "input")));
    Judge judge{build_, plan.layout, plan.targets, store, plan.limits};
    while (find_new(store).empty() &&
           (judge.judge_next(replayer_) || judge.judge_slow(replayer_))) {
    }
    store.synchronize();
    advances = forget_the_judged() != 0;
  }
  if (std::vector<Finding> found = find_new(store); !found.empty()) return found;
  if (!pending.empty()) fail("{} cannot be judged, and may be new", pending.front().string());
  if (store.count_damaged() != 0) {
    fail("{} cannot be read, and may be new", counted(store.count_damaged(), "finding"));
  }
  return {};
}

std::vector<Finding> Gate::find_new(const FindingStore& store) {
  std::vector<Finding> findings = store.all();
  std::erase_if(findings, [&](const Finding& finding) {
    // A finding keeps the flavour that showed it first, which may have an excuse that ours lacks.
    const bool has_no_excuse =
        is_new(finding) ||
        (!finding.is_of(build_) && store.has_seen(finding.id) &&
         is_new(make_finding(build_, finding.target, finding.result, finding.limits)));
    return !has_no_excuse || (baseline_ != nullptr && build_.has_replayer(finding.target) &&
                              !baseline_->lacks(finding, store.folder_of(finding.id)));
  });
  return findings;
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
        input ? replayer_.replay(regression.target, *input, {regression.limits}) : Result{};
    replayed_[regression.name()] = std::move(result);
  }
  const Result& now = replayed_[regression.name()];
  return is_in_group_of(now, recorded->verdict, recorded->signature) &&
         is_in_group_of(now, finding.result.verdict, finding.result.signature);
}

}  // namespace scifuzz::repro
