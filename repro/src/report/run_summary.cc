#include "report/run_summary.h"

#include <fmt/format.h>

#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

void RunSummary::add(const std::string& source, const Result& result) {
  ++verdicts_[result.verdict];
  if (is_finding(result.verdict)) add_fault(source, result.verdict, result.signature);
}

void RunSummary::add_fault(const std::string& source, Verdict verdict,
                           const std::string& signature) {
  auto& sources = groups_[{verdict, group_of(verdict, signature)}][signature];
  // Two targets can meet one bug in one file.
  if (sources.empty() || sources.back() != source) sources.push_back(source);
}

std::string RunSummary::text(std::size_t sources_listed) const {
  std::string text;
  for (const auto& [group, signatures] : groups_) {
    text += fmt::format("\n{}\n", printable(group.second));
    for (const auto& [signature, sources] : signatures) {
      if (signature != group.second) text += fmt::format("  {}\n", printable(signature));
      for (std::size_t index = 0; index < std::min(sources.size(), sources_listed); ++index) {
        text += fmt::format("    {}\n", printable(sources[index]));
      }
      if (sources.size() > sources_listed)
        text += fmt::format("    and {} more\n", sources.size() - sources_listed);
    }
  }
  text += '\n';
  for (const auto& [verdict, count] : verdicts_)
    text += fmt::format("{} {}, ", count, name_of(verdict));
  return text + counted(groups_.size(), "group") + " of findings\n";
}

}  // namespace scifuzz::repro
