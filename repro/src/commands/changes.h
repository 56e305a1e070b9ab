// What a patched library makes of many faults, by replay alone.
#pragma once

#include <functional>

#include "commands/subjects.h"

namespace scifuzz::repro {

struct Change {
  enum Kind { gone, still_failing, failing_otherwise, unknown };

  Kind kind = unknown;
  std::string detail = {};
  fs::path file = {};  // in which it fails

  [[nodiscard]] const char* name() const {
    return std::array{"gone", "still-failing", "failing-otherwise", "unknown"}[kind];
  }
};

using FlavourOf = std::function<FlavourOptions(const Subject&)>;

// One for each subject, which is a finding or a case. It builds only their replayers.
std::vector<Change> replay_all(const std::vector<Subject>& subjects, const CommonOptions& common,
                               const FlavourOf& flavour_of);

}  // namespace scifuzz::repro
