#pragma once

#include <map>
#include <tuple>

#include "builds/flavour.h"
#include "replay/fault.h"

namespace scifuzz::repro {

// Builds each flavour once, however many inputs ask for it.
class Benches {
 public:
  explicit Benches(unsigned jobs) : jobs_(jobs) {}

  // Call it while no other thread is running.
  Bench& of(const FlavourOptions& flavour, const Arguments& goals);

 private:
  unsigned jobs_;
  std::map<std::tuple<Environment, std::string, Arguments>, Bench> benches_;
};

}  // namespace scifuzz::repro
