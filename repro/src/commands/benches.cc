#include "commands/benches.h"

namespace scifuzz::repro {

Bench& Benches::of(const FlavourOptions& flavour, const Arguments& goals) {
  const std::tuple key{flavour.variables, flavour.bin, goals};
  if (benches_.contains(key)) return benches_.at(key);
  return benches_.try_emplace(key, choose_build(flavour, goals), jobs_).first->second;
}

}  // namespace scifuzz::repro
