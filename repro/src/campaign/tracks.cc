#include "campaign/tracks.h"

#include <algorithm>
#include <numeric>

#include "builds/catalogue.h"
#include "campaign/corpus.h"
#include "campaign/unjudged.h"
#include "io/text.h"
#include "mutate/sweep.h"

namespace scifuzz::repro {
namespace {

void supply_seeds(const Track& track, const Target& target, const CampaignPlan& plan) {
  std::set<std::string> newer;
  for (const fs::path& seed : target.seeds()) {
    if (seed.parent_path() != target.seed_folders[0]) newer.insert(seed_name(read_file(seed)));
  }
  // One that an earlier run has judged was given to its sweep too.
  const std::set<std::string> known =
      judged_names(records_of(track.build, plan.layout), target.name);
  fs::create_directories(track.unswept);
  for (const fs::path& seed : seeds_in(plan.layout, target.name)) {
    const std::string name = seed.filename();
    const Buffer content = read_file(seed);
    write_file(track.corpus / name, content);
    if (!known.contains(name))
      write_file(track.unswept / (std::string(newer.contains(name) ? sweep_first : "") + name),
                 content);
  }
}

}  // namespace

std::deque<Track> plan_tracks(const Build& build, const CampaignPlan& plan) {
  std::deque<Track> tracks;
  const Layout& layout = plan.layout;
  for (const Target& target : plan.targets) {
    tracks.emplace_back(plan.explorer != nullptr ? *plan.explorer : build, target.name,
                        layout.corpus(target.name), layout.unswept(target.name));
  }
  if (!build.is_installed() || build.uses_valgrind()) return tracks;
  for (const Target& target : plan.targets) {
    if (format_of(target.name).takes_recipes || build.library(target.family) == nullptr) continue;
    Track& track = tracks.emplace_back(build, target.name, fs::path{},
                                       records_of(build, layout) / "unswept" / target.name);
    track.own_corpus = std::make_unique<ScratchFolder>();
    track.corpus = track.own_corpus->path();
    supply_seeds(track, target, plan);
  }
  return tracks;
}

std::vector<std::size_t> turns_of(unsigned lane, unsigned lanes,
                                  const std::vector<std::size_t>& shares) {
  std::vector<std::size_t> slots;
  for (std::size_t track = 0; track < shares.size(); ++track)
    slots.insert(slots.end(), shares[track], track);
  if (lanes >= slots.size()) return {slots[lane % slots.size()]};
  // A track's slots follow each other, since each change costs a run of the corpus.
  std::vector<std::size_t> turns(slots.size() / std::gcd(slots.size(), lanes));
  for (std::size_t turn = 0; turn < turns.size(); ++turn)
    turns[turn] = slots[(lane * turns.size() + turn) % slots.size()];
  return turns;
}

}  // namespace scifuzz::repro
