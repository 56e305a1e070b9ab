#pragma once

#include <deque>
#include <memory>

#include "campaign/campaign.h"
#include "engines/fuzzer.h"

namespace scifuzz::repro {

// One target on one build, for the fuzzers to take turns on.
struct Track {
  Track(const Build& on, std::string name, fs::path entries, fs::path seeds_to_sweep)
      : build(on),
        target(std::move(name)),
        corpus(std::move(entries)),
        unswept(std::move(seeds_to_sweep)) {}

  const Build& build;
  std::string target;
  fs::path corpus;
  fs::path unswept;
  std::unique_ptr<ScratchFolder> own_corpus;
  Counters counters;

  [[nodiscard]] bool is_blind() const { return own_corpus != nullptr; }
};

// Each target on the build that gives coverage. Installed libraries also get a blind track for each
// target that reads files, which sweeps and mutates the seeds in them. Nothing else reaches the
// code that the explorer's version lacks.
std::deque<Track> plan_tracks(const Build& build, const CampaignPlan& plan);

// The tracks that a lane takes, for an equal part of a round each. Each track gets the time of its
// target's shares.
std::vector<std::size_t> turns_of(unsigned lane, unsigned lanes,
                                  const std::vector<std::size_t>& shares);

}  // namespace scifuzz::repro
