#include "commands/campaign_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "findings/bugs.h"
#include "findings/diagnose.h"
#include "findings/known_faults.h"
#include "io/text.h"
#include "report/table.h"

namespace scifuzz::repro {
namespace {

// The most urgent group first.
std::vector<Finding> in_ranked_groups(const std::vector<Finding>& findings) {
  std::vector<Finding> ranked = rank_findings(findings);
  std::map<std::string, std::size_t> places;
  for (const Finding& finding : ranked)
    places.emplace(finding.origin() + finding.group(), places.size());
  std::multimap<std::size_t, Finding> grouped;
  for (Finding& finding : ranked)
    grouped.emplace(places[finding.origin() + finding.group()], std::move(finding));
  ranked.clear();
  for (auto& [place, finding] : grouped) ranked.push_back(std::move(finding));
  return ranked;
}

// The verdict of each finding on these libraries.
Arguments column_for(const Build& build, const std::vector<Finding>& findings,
                     const FindingStore& store, unsigned jobs) {
  Arguments cells(findings.size(), "-");
  Bench{build, jobs}.for_each(findings.size(), [&](Executor& executor, std::size_t index) {
    const Finding& finding = findings[index];
    if (finding.is_of(build)) {
      cells[index] = name_of(finding.result.verdict);
    } else if (build.has_replayer(finding.target)) {
      show_progress(fmt::format("replaying the findings on {}", build.flavour()));
      const Fault fault{finding.target, read_file(store.folder_of(finding.id) / "minimized"),
                        finding.result, finding.limits};
      cells[index] = name_of(look_for(fault, {&fault.input, 1}, {}, executor).verdict);
    }
  });
  return cells;
}

std::vector<const Build*> builds_with_columns(const CampaignBuilds& builds,
                                              const std::vector<Finding>& findings) {
  const bool is_mixed = std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.libs != builds.own.libs;
  });
  if (builds.others.empty() && !(builds.own.is_installed() && is_mixed)) return {};
  std::vector<const Build*> all{&builds.own};
  for (const Build& other : builds.others) all.push_back(&other);
  return all;
}

}  // namespace

std::string targets_table(const std::vector<TargetSummary>& summaries, const Layout& layout,
                          bool is_of_a_harness) {
  std::vector<Row> rows{{"target", "inputs", "opened", "edges", "corpus", "memory"}};
  for (const TargetSummary& summary : summaries) {
    const std::size_t entries = list_folder(layout.corpus(summary.target)).size();
    rows.push_back(
        {summary.target + (summary.is_blind ? " (installed)" : ""),
         std::to_string(summary.executions),
         fmt::format("{}%", 100 * summary.opened / std::max<std::uint64_t>(summary.executions, 1)),
         summary.is_blind ? "-" : std::to_string(summary.edges),
         summary.is_blind ? "-" : std::to_string(entries),
         fmt::format("{}M", summary.most_resident / mebibyte)});
    if (is_of_a_harness) rows.back()[2] = rows.back()[5] = "-";  // It tells neither.
  }
  return format_table(rows);
}

std::string findings_table(const FindingStore& store, const CampaignBuilds& builds,
                           const CommonOptions& common) {
  const std::vector<Finding> findings = in_ranked_groups(store.all());
  if (findings.empty()) return "No findings.\n";
  std::vector<Row> rows{{"group", "finding", "target", "count", "signature"}};
  std::set<std::string> groups;
  for (const Finding& finding : findings) {
    const bool opens_group = groups.insert(finding.origin() + finding.group()).second;
    rows.push_back({opens_group ? std::to_string(groups.size()) : "", finding.id, finding.target,
                    std::to_string(finding.count),
                    finding.result.signature + (finding.flaky ? " (flaky)" : "") +
                        (!common.no_mute && is_known_fault(finding) ? " (known)" : "")});
  }
  const bool is_mixed = !are_of_one_origin(findings);
  for (std::size_t row = 0; is_mixed && row < rows.size(); ++row)
    rows[row].insert(rows[row].end() - 1, row == 0 ? "found with" : findings[row - 1].origin());
  for (const Build* build : builds_with_columns(builds, findings)) {
    Arguments cells = column_for(*build, findings, store, common.jobs);
    cells.insert(cells.begin(), build->libs);
    for (std::size_t index = 0; index < rows.size(); ++index)
      rows[index].insert(rows[index].end() - 1, cells[index]);
  }
  return fmt::format("{}\n{}\n", format_table(rows), count_findings(findings));
}

}  // namespace scifuzz::repro
