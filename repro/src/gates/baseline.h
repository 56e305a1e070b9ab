#pragma once

#include <map>

#include "findings/finding_store.h"
#include "findings/layout.h"
#include "replay/fault.h"

namespace scifuzz::repro {

// An earlier campaign, and the libraries that it ran. Their bugs are not a later change's.
class Baseline {
 public:
  // Throws where the libraries cannot be had for these targets.
  Baseline(const Layout& layout, const Build& current, const std::vector<Target>& targets,
           const Arguments& goals);

  // Whether the finding in `folder` is one that the current libraries have, and the baseline's
  // lack.
  bool lacks(const Finding& finding, const fs::path& folder);

  bool opens(const std::string& target, const fs::path& file);

 private:
  bool lacks_fault(Fault fault);
  [[nodiscard]] static bool fails_as_badly(const Result& then, const Fault& now);

  FindingStore findings_;
  Build build_;
  Executor before_;
  Executor now_;
  std::map<fs::path, bool> judged_;  // by input
};

}  // namespace scifuzz::repro
