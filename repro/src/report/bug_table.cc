#include "report/bug_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "findings/known_faults.h"
#include "io/text.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t widest_cause = 120;

std::string what_is_known(const Bug& bug) {
  Arguments parts;
  if (bug.has_come_back) parts.emplace_back("back after a fix");
  if (bug.state != "new") parts.push_back(bug.state);
  if (!bug.ref.empty()) parts.push_back(bug.ref);
  if (!bug.published.empty()) parts.push_back("probably " + bug.published[0]);
  if (const std::string versions = describe_versions(bug.lead()); !versions.empty())
    parts.push_back(versions);
  return joined(parts, ", ");
}

// Takes them out of the list.
std::string line_of_known_faults(std::vector<Bug>& bugs) {
  Arguments names;
  std::erase_if(bugs, [&](const Bug& bug) {
    const std::string name = known_fault_of(bug.lead());
    if (!name.empty()) names.push_back(name);
    return !name.empty();
  });
  return names.empty() ? ""
                       : fmt::format("and {} (known): {}\n", counted(names.size(), "wrong value"),
                                     joined(names, ", "));
}

}  // namespace

BugCells::BugCells(const Bug& bug, bool marks_known)
    : fault(describe_harm(bug.lead().result)),
      owner(owner_of(bug.lead())),
      check(place_of_check(bug.lead())),
      known(what_is_known(bug)) {
  const Finding& finding = bug.lead();
  if (finding.flaky) fault += " (flaky)";
  if (marks_known && is_known_fault(finding)) fault += " (known)";
  const bool has_cause = finding.diagnosis && !finding.diagnosis->cause.empty();
  cause = has_cause ? describe(finding.diagnosis->cause) : finding.result.signature;
  if (is_of_a_valid_file(finding)) cause.insert(0, "a valid file: ");
}

std::string bug_table(std::vector<Bug> bugs, bool marks_known, std::size_t most) {
  std::string known_faults = marks_known ? line_of_known_faults(bugs) : "";
  if (bugs.empty()) return known_faults;
  const bool has_ids = !bugs[0].id.empty();
  const bool is_mixed = !has_ids && std::any_of(bugs.begin(), bugs.end(), [&](const Bug& bug) {
    return bug.lead().origin() != bugs[0].lead().origin();
  });
  std::vector<Row> rows{
      {"bug", "state", "finding", "found with", "fault", "owner", "cause", "check in", "known"}};
  for (Bug& bug : std::span{bugs}.first(std::min(bugs.size(), most))) {
    // With ids the state has a column, and is not repeated under "known".
    const std::string state = has_ids ? std::exchange(bug.state, "new") : "";
    BugCells cells{bug, marks_known};
    if (cells.cause.size() > widest_cause)
      cells.cause = cells.cause.substr(0, cells.cause.rfind(' ', widest_cause - 4)) + " ...";
    const std::size_t others = bug.findings.size() - 1;
    rows.push_back({bug.id, state, bug.lead().id + (others == 0 ? "" : fmt::format(" +{}", others)),
                    is_mixed ? bug.lead().origin() : "", cells.fault, cells.owner, cells.cause,
                    cells.check, cells.known});
  }
  return format_table(without_empty_columns(std::move(rows))) +
         (bugs.size() > most ? fmt::format("and {} more\n", bugs.size() - most) : "") +
         known_faults;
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
