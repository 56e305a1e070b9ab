#pragma once

#include <filesystem>

#include "mutate/guide.h"
#include "runner/runner.h"

namespace scifuzz {

// How libFuzzer runs inputs in a campaign: in a runner, and so that the guide learns from each.
class GuidedRun {
 public:
  // An input that fails is saved in `pending`.
  GuidedRun(const Format& format, std::filesystem::path pending);

  // Returns whether the runner has lived through it.
  bool run(Bytes input);
  Guide& guide() { return guide_; }

 private:
  void save(Bytes input) const;

  Runner runner_;  // first, so that it is forked from a small process
  Guide guide_;
  std::filesystem::path pending_;
};

}  // namespace scifuzz
