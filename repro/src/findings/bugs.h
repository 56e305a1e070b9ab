#pragma once

#include <string>
#include <vector>

#include "findings/finding.h"

namespace scifuzz::repro {

// Findings that one patch should mend. One whose cause is not known goes with its group.
struct Bug {
  std::vector<Finding> findings;  // the most urgent first
  std::string key = {};           // what they have in common, also with those of other campaigns
  Arguments published = {};       // the identifiers of the probable match

  // From the campaigns' lists; see findings/bug_list.h.
  std::string id = {};
  std::string state = "new";
  std::string ref = {};
  bool has_come_back = false;

  [[nodiscard]] const Finding& lead() const { return findings.front(); }
};

// In the order in which a maintainer should fix them.
std::vector<Bug> rank_bugs(const std::vector<Finding>& findings);
void sort_by_urgency(std::vector<Bug>& bugs);

// The function that should check the guilty field, or else the one that faults on a valid file.
std::string place_of_check(const Finding& finding);

// The findings in that order, one by one.
std::vector<Finding> rank_findings(std::vector<Finding> findings);

bool is_of_a_valid_file(const Finding& finding);

// The library that has the bug; until that is known, the target's.
std::string owner_of(const Finding& finding);
// The one that it was found with.
std::optional<std::string> owners_version(const Finding& finding);

// Such as "mended in 4.10.1". Empty until it has been replayed on other libraries.
std::string describe_versions(const Finding& finding);

}  // namespace scifuzz::repro
