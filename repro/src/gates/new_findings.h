#pragma once

#include "campaign/campaign.h"
#include "exec/executor.h"
#include "findings/case.h"
#include "gates/baseline.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

// `--fail-on-new`: which findings of a campaign has nobody seen before?
class Gate {
 public:
  // `baseline` may be null.
  Gate(const Build& build, const std::vector<Case>& cases, bool mutes, Baseline* baseline = nullptr)
      : build_(build), cases_(cases), mutes_(mutes), baseline_(baseline), executor_(build) {}

  // Drains the folder's backlog. Absent where no new finding can be hidden in what was not judged.
  Answers judge_the_rest(const CampaignPlan& plan, FindingStore& store,
                         const std::vector<TargetSummary>& summaries);
  // Among those that are stored.
  std::vector<Finding> find_new(const FindingStore& store);

 private:
  bool is_new(const Finding& finding);
  bool excuses(const Case& regression, const Finding& finding);

  const Build& build_;
  const std::vector<Case>& cases_;
  bool mutes_;
  Baseline* baseline_;
  Executor executor_;
  std::map<std::string, Result> replayed_;  // by the name of the case
};

}  // namespace scifuzz::repro
