#pragma once

#include "findings/finding.h"

namespace scifuzz::repro {

// The paths of the user's machine that a finding's report can hold.
class OwnPaths {
 public:
  OwnPaths(const Finding& finding, const Build& build, const fs::path& campaign);

  // Each of them becomes a name under /path/to/. So does any other folder that exists here.
  [[nodiscard]] std::string hidden_in(std::string text) const;

 private:
  std::map<std::string, std::string, std::greater<>> names_;  // A path comes before its folder.
};

}  // namespace scifuzz::repro
