#include "report/bug_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "findings/known_faults.h"
#include "io/text.h"
#include "verdict/harm.h"

namespace scifuzz::repro {

Row bug_cells(const Finding& finding, bool marks_known) {
  std::string harm = describe_harm(finding.result);
  if (finding.flaky) harm += " (flaky)";
  if (marks_known && is_known_fault(finding)) harm += " (known)";
  const bool has_cause = finding.diagnosis && !finding.diagnosis->cause.empty();
  std::string cause = has_cause ? describe(finding.diagnosis->cause) : finding.result.signature;
  if (is_of_a_valid_file(finding)) cause.insert(0, "a valid file: ");
  return {harm, owner_of(finding), cause, describe_versions(finding)};
}

std::string bug_table(const std::vector<Bug>& bugs, bool marks_known, std::size_t most) {
  constexpr std::size_t widest_cause = 120;
  std::vector<Row> rows{{"finding", "fault", "owner", "cause", "versions"}};
  bool has_versions = false;
  for (const Bug& bug : std::span{bugs}.first(std::min(bugs.size(), most))) {
    Row& row = rows.emplace_back(bug_cells(bug.lead(), marks_known));
    if (row[2].size() > widest_cause)
      row[2] = row[2].substr(0, row[2].rfind(' ', widest_cause - 4)) + " ...";
    has_versions = has_versions || !row.back().empty();
    const std::size_t others = bug.findings.size() - 1;
    row.insert(row.begin(), bug.lead().id + (others == 0 ? "" : fmt::format(" +{}", others)));
  }
  for (Row& row : rows) row.resize(has_versions ? 5 : 4);
  const bool is_mixed = std::any_of(bugs.begin(), bugs.end(), [&](const Bug& bug) {
    return bug.lead().origin() != bugs[0].lead().origin();
  });
  for (std::size_t row = 0; is_mixed && row < rows.size(); ++row)
    rows[row].insert(rows[row].begin() + 1,
                     row == 0 ? "found with" : bugs[row - 1].lead().origin());
  return format_table(rows) +
         (bugs.size() > most ? fmt::format("and {} more\n", bugs.size() - most) : "");
}

std::string count_bugs(const std::vector<Bug>& bugs) {
  std::set<std::string> groups;
  std::set<std::string> explained;
  for (const Bug& bug : bugs) {
    for (const Finding& finding : bug.findings) {
      if (!finding.is_repeatable_crash()) continue;
      groups.insert(finding.group());
      if (is_of_a_valid_file(finding) || (finding.diagnosis && !finding.diagnosis->cause.empty()))
        explained.insert(finding.group());
    }
  }
  return fmt::format("{}; a cause is known for {} of {}.", counted(bugs.size(), "bug"),
                     explained.size(), counted(groups.size(), "repeatable crash group"));
}

}  // namespace scifuzz::repro
