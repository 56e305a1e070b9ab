#include <algorithm>
#include <set>

#include "base/temporary_folder.h"
#include "campaign/campaign.h"
#include "campaign/corpus.h"
#include "campaign/gate.h"
#include "commands/commands.h"
#include "findings/known_faults.h"
#include "io/error.h"
#include "io/text.h"
#include "process/machine.h"
#include "report/markdown.h"
#include "report/table.h"

namespace scifuzz::repro {
namespace {

std::string targets_table(const std::vector<TargetSummary>& summaries, const Layout& layout) {
  std::vector<Row> rows{{"target", "inputs", "opened", "edges", "corpus", "memory"}};
  for (const TargetSummary& summary : summaries) {
    rows.push_back(
        {summary.target, std::to_string(summary.executions),
         fmt::format("{}%", 100 * summary.opened / std::max<std::uint64_t>(summary.executions, 1)),
         std::to_string(summary.edges),
         std::to_string(list_folder(layout.corpus(summary.target)).size()),
         fmt::format("{}M", summary.most_resident / mebibyte)});
  }
  return format_table(rows);
}

std::string findings_table(const std::vector<Finding>& findings, bool mutes) {
  std::vector<Row> rows{{"group", "finding", "target", "count", "signature"}};
  std::set<std::string> groups;
  for (const Finding& finding : findings) {
    const bool opens_group = groups.insert(finding.group()).second;
    rows.push_back({opens_group ? std::to_string(groups.size()) : "", finding.id, finding.target,
                    std::to_string(finding.count),
                    finding.result.signature + (finding.flaky ? " (flaky)" : "") +
                        (mutes && is_known_fault(finding) ? " (known)" : "")});
  }
  return fmt::format("{}\n{}\n", format_table(rows), count_findings(findings));
}

std::string next_steps(const CommonOptions& common, const FuzzOptions& options,
                       const FindingStore& store) {
  const std::string out = printable(shell_word(options.out));
  const std::vector<Finding> findings = store.all();
  if (findings.empty())
    return fmt::format("Next: {} fuzz {} --out {} --time 0\n", common.self, options.family, out);
  const Finding& first = findings.front();
  return fmt::format("Next: {0} report {1}\n      {0} {2}\n", common.self, out,
                     printable(replay_arguments(first, store.folder_of(first.id) / "minimized")));
}

}  // namespace

int fuzz_command(const CommonOptions& common, const FuzzOptions& options) {
  Arguments goals = split(options.family, ',');
  std::erase(goals, "");
  for (std::string& goal : goals) goal.insert(0, "fuzzers_");
  const Build build = choose_build(common.single_flavour(), goals);
  if (!build.is_instrumented())
    fail("the libraries in {} give no coverage, so they can only replay", build.libs);
  if (build.uses_afl() && !find_program("afl-fuzz")) fail("afl-fuzz is not installed");
  const std::vector<Case> cases = read_cases(cases_folder(common));

  const CampaignPlan plan{{options.out},
                          build.family_or_target(options.family),
                          Seconds{options.seconds},
                          common.jobs,
                          common.limits()};
  require_generous_ulimits(plan.limits, true);
  require_room_in_temporary_folder();
  FindingStore store{plan.layout.findings()};
  plan.layout.name_strays();
  store.synchronize();
  seed_corpus(plan.layout, plan.targets, options.corpus);
  seed_with_fixed_cases(plan.layout, plan.targets, cases, build.flavour());
  tell(fmt::format("Fuzzing {} on {}, in {}. Ctrl-C stops, and the same command resumes.",
                   options.family, counted(plan.jobs, "core"), options.out));

  const Clock::time_point started = Clock::now();
  print("\n" + targets_table(run_campaign(build, plan, store), plan.layout) + "\n");
  const bool was_interrupted = since(started) < plan.time;
  std::size_t unknown = 0;
  if (options.fail_on_new) {
    Gate gate{build, cases, !common.no_mute};
    unknown = was_interrupted ? gate.count_new(store) : gate.count_new(plan, store);
  }
  const std::vector<Finding> findings = store.all();
  print(findings.empty() ? "No findings.\n" : findings_table(findings, !common.no_mute));
  if (const std::size_t pending = plan.pending_inputs().size(); pending != 0) {
    print(fmt::format("The next run will judge {} left pending.\n", counted(pending, "input")));
  }
  print(next_steps(common, options, store));

  if (unknown != 0) {
    tell(fmt::format("repro: no regression case covers {}", counted(unknown, "finding")));
    return something_found;
  }
  if (options.fail_on_new && was_interrupted)
    fail("interrupted before --time was up, so it has not passed");
  return nothing_found;
}

}  // namespace scifuzz::repro
