#pragma once

#include <span>

#include "exec/executor.h"

namespace scifuzz::repro {

// A library that refuses every file has no bug left to find. So `repro test` has it read the valid
// seeds, and compares with seeds/objects.tsv: how many objects each library set reads in each.
struct LostSeed {
  std::string target;
  fs::path file;
  std::string name;  // from seeds/ on
  std::string change;
  bool is_refused = false;
};

struct SeedCheck {
  std::size_t replayed = 0;
  std::vector<LostSeed> lost;
};

SeedCheck check_seeds(Bench& bench, const std::vector<Target>& targets, const Limits& limits);

}  // namespace scifuzz::repro
