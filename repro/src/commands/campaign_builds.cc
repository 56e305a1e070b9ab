#include "commands/campaign_builds.h"

#include "io/error.h"

namespace scifuzz::repro {
namespace {

// Trees, assertions and the engine are for the libraries that are fuzzed with coverage.
FlavourOptions only_replaying(const FlavourOptions& flavour) {
  const std::string libs = value_in(flavour, "LIBS");
  return {{{"LIBS", libs},
           {"SANITIZER", value_in(flavour, "SANITIZER")},
           {"ASSERTS", is_prefix(libs) ? "" : value_in(flavour, "ASSERTS")},
           {"ENGINE", "libfuzzer"}},
          flavour.bin};
}

}  // namespace

CampaignBuilds build_for_campaign(const CommonOptions& common, const FuzzOptions& options,
                                  const Arguments& goals) {
  const std::vector<FlavourOptions> flavours = common.flavours();
  FlavourOptions first = flavours.front();
  const bool is_installed = is_prefix(value_in(first, "LIBS"));
  if (!options.explorer.empty() && (!is_installed || is_prefix(options.explorer)))
    fail("--explorer names a library set, for a campaign whose first --libs is a prefix");
  CampaignBuilds builds{choose_build(is_installed ? only_replaying(first) : first, goals), {}, {}};
  // A mistyped name must not wait for the libraries.
  Arguments targets;
  for (const Target& target : builds.own.family_or_target(options.family))
    targets.push_back(target.name);
  if (!builds.own.is_instrumented()) {
    if (is_installed)
      first.variables["LIBS"] = options.explorer.empty() ? default_set : options.explorer;
    if (only_replays(builds.own.sanitizer)) first.variables["SANITIZER"] = "address";
    builds.explorer = choose_build(first, goals);
  }
  for (const FlavourOptions& other : std::span{flavours}.subspan(1))
    builds.others.push_back(choose_build(only_replaying(other), replayers_of(targets)));
  return builds;
}

}  // namespace scifuzz::repro
