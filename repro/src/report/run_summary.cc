#include "report/run_summary.h"

#include <fmt/core.h>

#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {

void RunSummary::add(const std::string& source, const Result& result) {
  ++verdicts_[result.verdict];
  if (!is_finding(result.verdict)) return;
  groups_[{result.verdict, group_of(result.verdict, result.signature)}][result.signature].insert(
      source);
}

std::string RunSummary::text() const {
  std::string text;
  for (const auto& [group, signatures] : groups_) {
    text += fmt::format("\n{}\n", printable(group.second));
    for (const auto& [signature, sources] : signatures) {
      if (signature != group.second) text += fmt::format("  {}\n", printable(signature));
      for (const std::string& source : sources) text += fmt::format("    {}\n", printable(source));
    }
  }
  text += '\n';
  for (const auto& [verdict, count] : verdicts_)
    text += fmt::format("{} {}, ", count, name_of(verdict));
  return text + counted(groups_.size(), "group") + " of findings\n";
}

}  // namespace scifuzz::repro
