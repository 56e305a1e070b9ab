#pragma once

#include <string>
#include <vector>

#include "findings/finding.h"

namespace scifuzz::repro {

// Findings with one cause. One whose cause is not known goes with its group.
struct Bug {
  std::vector<Finding> findings;  // the most urgent first

  [[nodiscard]] const Finding& lead() const { return findings.front(); }
};

// In the order in which a maintainer should fix them.
std::vector<Bug> rank_bugs(const std::vector<Finding>& findings);

// The findings in that order, one by one.
std::vector<Finding> rank_findings(std::vector<Finding> findings);

bool is_of_a_valid_file(const Finding& finding);

// The library that has the bug; until that is known, the target's.
std::string owner_of(const Finding& finding);

// Such as "mended in 4.10.1". Empty until it has been replayed on other libraries.
std::string describe_versions(const Finding& finding);

}  // namespace scifuzz::repro
