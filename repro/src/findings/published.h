#pragma once

#include "findings/finding.h"

namespace scifuzz::repro {

// An entry of a library's published.json; docs/bugs.md explains the members.
struct PublishedBug {
  Arguments ids;
  Arguments faults;
  Arguments functions;
  Arguments mended_at;
  std::string rule;
  std::string mended_in;  // empty unless a release has the fix
  std::string left_out;   // why no file can show it on our builds; empty if one can

  [[nodiscard]] bool affects(const std::string& version) const;
};

const std::vector<PublishedBug>& published_bugs(const std::string& library);

// As that list names it.
std::string kind_of_fault(const Result& result);

// Whether it is in a function that the bug's source names, or just below one.
bool faults_alike(const PublishedBug& bug, const Result& result);

// Whether its version has the bug, and no release with the fix was seen to fail alike.
bool fits_the_versions(const PublishedBug& bug, const Finding& finding);

bool is_probably(const PublishedBug& bug, const Finding& finding);

// The identifiers of the bugs in its owner's published.json that it probably is, the closest first.
Arguments published_as(const Finding& finding);

}  // namespace scifuzz::repro
