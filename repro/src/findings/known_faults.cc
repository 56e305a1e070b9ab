#include "findings/known_faults.h"

#include <algorithm>

#include "builds/catalogue.h"
#include "protocol/known_faults.h"

namespace scifuzz::repro {

bool is_known_fault(const Finding& finding) {
  const std::string& library = format_of(finding.target).library;
  if (finding.result.verdict != Verdict::wrong_value || library.empty()) return false;
  const fs::path list = library_and_its_needs(library).at(0)->folder / "known_faults.txt";
  if (!fs::exists(list)) return false;
  const std::vector<KnownFault> faults = parse_known_faults(read_text(list));
  return std::any_of(faults.begin(), faults.end(), [&](const KnownFault& fault) {
    const auto version =
        finding.library_versions.find(fault.versions_of.empty() ? library : fault.versions_of);
    return fault.has_signature(finding.result.signature) &&
           (fault.is_withdrawn ||
            (version != finding.library_versions.end() && fault.affects(version->second)));
  });
}

}  // namespace scifuzz::repro
