#pragma once

#include "campaign/baseline.h"
#include "campaign/campaign.h"
#include "findings/case.h"
#include "replay/replayer.h"

namespace scifuzz::repro {

// `--fail-on-new`: which findings of a campaign has nobody seen before?
class Gate {
 public:
  // `baseline` may be null.
  Gate(const Build& build, const std::vector<Case>& cases, bool mutes, Baseline* baseline = nullptr)
      : build_(build), cases_(cases), mutes_(mutes), baseline_(baseline), replayer_(build) {}

  // First judges what the campaign has left pending, until there is a new finding. Throws where it
  // finds none but cannot read or judge them all.
  std::vector<Finding> find_new(const CampaignPlan& plan, FindingStore& store);

  // Among those that are stored.
  std::vector<Finding> find_new(const FindingStore& store);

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
