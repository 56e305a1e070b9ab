#pragma once

#include "campaign/baseline.h"
#include "campaign/campaign.h"
#include "findings/case.h"
#include "gates/answer.h"
#include "replay/replayer.h"

namespace scifuzz::repro {

// `--fail-on-new`: which findings of a campaign has nobody seen before?
class Gate {
 public:
  // `baseline` may be null.
  Gate(const Build& build, const std::vector<Case>& cases, bool mutes, Baseline* baseline = nullptr)
      : build_(build), cases_(cases), mutes_(mutes), baseline_(baseline), replayer_(build) {}

  // Among those that are stored. See Backlog for the rest.
  std::vector<Finding> find_new(const FindingStore& store);

  // Libraries that refuse a valid file hide all that lies behind it. Absent, or unknown.
  Answer refusal_of_seeds(const CampaignPlan& plan);

 private:
  bool is_new(const Finding& finding);
  bool excuses(const Case& regression, const Finding& finding);

  const Build& build_;
  const std::vector<Case>& cases_;
  bool mutes_;
  Baseline* baseline_;
  Replayer replayer_;
  std::map<std::string, Result> replayed_;  // by the name of the case
};

}  // namespace scifuzz::repro
