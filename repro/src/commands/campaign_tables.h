#pragma once

#include "campaign/campaign.h"
#include "commands/campaign_builds.h"

namespace scifuzz::repro {

std::string targets_table(const std::vector<TargetSummary>& summaries, const Layout& layout,
                          bool is_of_a_harness);

// With several libraries, each gets a column, for which the findings are replayed. So does a prefix
// in a folder that also holds what other libraries have shown.
std::string findings_table(const FindingStore& store, const CampaignBuilds& builds,
                           const CommonOptions& common);

}  // namespace scifuzz::repro
