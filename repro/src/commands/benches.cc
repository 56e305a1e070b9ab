#include "commands/benches.h"

namespace scifuzz::repro {

Bench& Benches::of(const FlavourOptions& flavour, const Arguments& goals) {
  const std::tuple key{flavour.variables, flavour.bin, goals};
  if (benches_.contains(key)) return benches_.at(key);
  Bench& bench = benches_.emplace(key, Bench{choose_build(flavour, goals), {}}).first->second;
  bench.probes = make_probes(bench.build, jobs_);
  return bench;
}

}  // namespace scifuzz::repro
