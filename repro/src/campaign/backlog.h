#pragma once

#include "campaign/campaign.h"
#include "campaign/judge.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

// The work that a campaign has left unjudged. What it shows is stored.
class Backlog {
 public:
  // `is_enough` ends the work early. It is asked whenever a finding has been added.
  Backlog(
      const Build& build, const CampaignPlan& plan, FindingStore& store,
      std::function<bool()> is_enough = [] { return false; });

  // Each answers whether a fault may be left in what it has not judged: absent, or unknown.
  Answer replay_corpus();
  // With `is_thorough` it waits out every input that is only slow, and else a few of each kind.
  Answer judge_pending(bool is_thorough);

 private:
  bool goes_on();

  const Build& build_;
  const CampaignPlan& plan_;
  FindingStore& store_;
  std::function<bool()> is_enough_;
  std::mutex mutex_;
  std::optional<std::uint64_t> asked_at_;
  bool has_enough_ = false;
};

}  // namespace scifuzz::repro
