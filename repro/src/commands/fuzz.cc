#include <set>

#include "campaign/campaign.h"
#include "campaign/corpus.h"
#include "commands/commands.h"
#include "io/error.h"
#include "io/text.h"
#include "report/table.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

std::string targets_table(const std::vector<TargetSummary>& summaries, const Layout& layout) {
  std::vector<Row> rows{{"target", "inputs", "opened", "edges", "corpus"}};
  for (const TargetSummary& summary : summaries) {
    rows.push_back(
        {summary.target, std::to_string(summary.executions),
         fmt::format("{}%", 100 * summary.opened / std::max<std::uint64_t>(summary.executions, 1)),
         std::to_string(summary.edges),
         std::to_string(list_folder(layout.corpus(summary.target)).size())});
  }
  return format_table(rows);
}

std::string findings_table(const std::vector<Finding>& findings) {
  std::vector<Row> rows{{"group", "finding", "target", "count", "signature"}};
  std::set<std::string> groups;
  std::set<std::string> crash_groups;
  for (const Finding& finding : findings) {
    const Result& result = finding.result;
    const std::string group = group_of(result.verdict, result.signature);
    const bool opens_group = groups.insert(group).second;
    if (result.verdict == Verdict::crash && !finding.flaky) crash_groups.insert(group);
    rows.push_back({opens_group ? std::to_string(groups.size()) : "", finding.id, finding.target,
                    std::to_string(finding.count),
                    result.signature + (finding.flaky ? " (flaky)" : "")});
  }
  return format_table(rows) + fmt::format("\n{} in {}, with {}.\n",
                                          counted(findings.size(), "finding"),
                                          counted(groups.size(), "group"),
                                          counted(crash_groups.size(), "repeatable crash group"));
}

std::size_t count_pending(const CampaignPlan& plan) {
  std::size_t pending = 0;
  for (const Target& target : plan.targets) {
    for (const fs::path& path : list_folder(plan.layout.pending(target.name))) {
      if (path.extension() != ".log") ++pending;
    }
  }
  return pending;
}

}  // namespace

int fuzz_command(const CommonOptions& common, const FuzzOptions& options) {
  const Build build = choose_build(common.flavour, {"fuzzers_" + options.family});
  const CampaignPlan plan{{options.out},
                          build.family_or_target(options.family),
                          Seconds{options.seconds},
                          common.jobs,
                          common.limits};
  FindingStore store{plan.layout.findings()};
  seed_corpus(plan.layout, plan.targets, options.corpus);
  tell(fmt::format("Fuzzing {} on {}, in {}. Ctrl-C stops, and the same command resumes.",
                   options.family, counted(plan.jobs, "core"), options.out));

  print("\n" + targets_table(run_campaign(build, plan, store), plan.layout) + "\n");
  const std::vector<Finding> findings = store.all();
  print(findings.empty() ? "No findings.\n" : findings_table(findings));
  if (const std::size_t pending = count_pending(plan); pending != 0) {
    print(fmt::format("The next run will judge {} left pending.\n", counted(pending, "input")));
  }
  if (findings.empty()) {
    print(fmt::format("Next: {} fuzz {} --out {} --time 0\n", common.self, options.family,
                      printable(shell_word(options.out))));
  } else {
    const Finding& first = findings.front();
    print(fmt::format("Next: {} run --verbose --target {} {}\n", common.self, first.target,
                      printable(shell_word((store.folder_of(first.id) / "minimized").string()))));
  }
  return nothing_found;
}

}  // namespace scifuzz::repro
