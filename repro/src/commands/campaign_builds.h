#pragma once

#include "commands/commands.h"

namespace scifuzz::repro {

// The libraries that take part in a campaign.
struct CampaignBuilds {
  Build own;                      // the first of --libs, whose findings they are
  std::optional<Build> explorer;  // where that gives no coverage
  std::vector<Build> others;      // the rest of --libs
};

CampaignBuilds build_for_campaign(const CommonOptions& common, const FuzzOptions& options,
                                  const Arguments& goals);

}  // namespace scifuzz::repro
