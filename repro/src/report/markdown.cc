#include "report/markdown.h"

#include <fmt/core.h>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

// Indented, since no text can close such a block as it could a fence.
std::string block(std::string_view text) {
  std::string indented = "\n";
  for (const std::string_view line : split_lines(text)) indented += "    " + printable(line) + '\n';
  return indented + '\n';
}

}  // namespace

std::string markdown_report(const Finding& finding) {
  std::string versions;
  for (const auto& [library, version] : finding.library_versions) {
    versions += fmt::format("{} {}\n", library, version);
  }
  return fmt::format("# {} in the {} target\n", name_of(finding.result.verdict), finding.target) +
         block(finding.result.signature) + "## Versions\n" +
         block(versions + finding.compiler + ' ' + finding.build_flags) + "## Report\n" +
         block(finding.result.report);
}

}  // namespace scifuzz::repro
