#include "findings/known_faults.h"

#include <algorithm>

#include "builds/catalogue.h"
#include "protocol/known_faults.h"

namespace scifuzz::repro {

std::string known_fault_of(const Finding& finding) {
  const std::string& library = format_of(finding.target).library;
  if (finding.result.verdict != Verdict::wrong_value || library.empty()) return {};
  const fs::path list = library_and_its_needs(library).at(0)->folder / "known_faults.txt";
  if (!fs::exists(list)) return {};
  const std::vector<KnownFault> faults = parse_known_faults(read_text(list));
  const auto found = std::find_if(faults.begin(), faults.end(), [&](const KnownFault& fault) {
    const auto version =
        finding.library_versions.find(fault.versions_of.empty() ? library : fault.versions_of);
    return fault.has_signature(finding.result.signature) &&
           (fault.is_withdrawn ||
            (version != finding.library_versions.end() && fault.affects(version->second)));
  });
  return found == faults.end() ? "" : found->name;
}

}  // namespace scifuzz::repro
