#pragma once

#include <string>
#include <vector>

#include "builds/build.h"
#include "findings/finding_store.h"
#include "findings/layout.h"

namespace scifuzz::repro {

struct CampaignPlan {
  Layout layout;
  std::vector<Target> targets;
  Seconds time;  // zero runs until interrupted
  unsigned jobs;
  Limits limits;
  bool is_throwaway = false;  // its findings are neither announced nor minimized

  // Where the campaign's libraries give no coverage, these are fuzzed, and those judge what they
  // find.
  const Build* explorer = nullptr;

  [[nodiscard]] std::vector<fs::path> pending_inputs() const;
};

struct TargetSummary {
  std::string target;
  std::uint64_t executions;
  std::uint64_t opened;
  std::uint64_t edges;
  std::uint64_t most_resident;  // of one fuzzer
  bool is_blind;
  bool has_mutated;
};

// Fuzzes until the time is up or the user interrupts. Everything is on disk as it happens.
std::vector<TargetSummary> run_campaign(const Build& build, const CampaignPlan& plan,
                                        FindingStore& store);

}  // namespace scifuzz::repro
