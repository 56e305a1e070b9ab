#include <algorithm>
#include <map>
#include <set>

#include "base/temporary_folder.h"
#include "campaign/campaign.h"
#include "campaign/corpus.h"
#include "campaign/gate.h"
#include "commands/commands.h"
#include "findings/bugs.h"
#include "findings/kept_build.h"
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

// The most urgent group first.
std::vector<Finding> in_ranked_groups(const std::vector<Finding>& findings) {
  std::vector<Finding> ranked = rank_findings(findings);
  std::map<std::string, std::size_t> places;
  for (const Finding& finding : ranked) places.emplace(finding.group(), places.size());
  std::multimap<std::size_t, Finding> grouped;
  for (Finding& finding : ranked) grouped.emplace(places[finding.group()], std::move(finding));
  ranked.clear();
  for (auto& [place, finding] : grouped) ranked.push_back(std::move(finding));
  return ranked;
}

std::string findings_table(const std::vector<Finding>& findings, bool mutes) {
  std::vector<Row> rows{{"group", "finding", "target", "count", "signature"}};
  std::set<std::string> groups;
  for (const Finding& finding : in_ranked_groups(findings)) {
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
  const std::vector<Finding> findings = rank_findings(store.all());
  if (findings.empty())
    return fmt::format("Next: {} fuzz {} --out {} --time 0\n", common.self, options.family, out);
  const Finding& first = findings.front();
  return fmt::format("Next: {0} triage {1}\n      {0} report {1}\n      {0} {2}\n", common.self,
                     out,
                     printable(replay_arguments(first, store.folder_of(first.id) / "minimized")));
}

// The campaign has done its job whatever becomes of this, so its exit status stands.
void go_on_to_triage(const CommonOptions& common, const FuzzOptions& options) {
  try {
    triage_command({.flavour = {{}, common.flavour.bin},
                    .jobs = common.jobs,
                    .no_mute = common.no_mute,
                    .self = common.self},
                   {options.out});
  } catch (const std::runtime_error& error) {
    tell(fmt::format("repro: triage: {}", error.what()));
  }
}

void check_gate_options(const FuzzOptions& options) {
  if (options.baseline.empty()) return;
  if (!options.fail_on_new) fail("--baseline is for the gate: give --fail-on-new too");
  std::error_code is_new;
  if (fs::equivalent(options.baseline, options.out, is_new))
    fail("--baseline names the campaign's own folder; give another --out");
}

int close_gate(const std::vector<Finding>& unknown, const FuzzOptions& options,
               bool was_interrupted) {
  if (unknown.empty() && was_interrupted)
    fail("interrupted before --time was up, so it has not passed");
  if (unknown.empty()) return nothing_found;
  if (options.baseline.empty()) {
    tell(fmt::format("repro: no regression case covers {}", counted(unknown.size(), "finding")));
    return something_found;
  }
  for (const Finding& finding : unknown)
    tell(fmt::format("repro: the baseline does not have {}: {}", finding.id,
                     finding.result.signature));
  return something_found;
}

}  // namespace

int fuzz_command(const CommonOptions& common, const FuzzOptions& options) {
  check_gate_options(options);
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
  std::optional<Baseline> baseline;
  if (!options.baseline.empty())
    baseline.emplace(Layout{options.baseline}, build, plan.targets, goals);
  FindingStore store{plan.layout.findings()};
  plan.layout.name_strays();
  store.synchronize();
  seed_corpus(plan.layout, plan.targets, options.corpus);
  seed_with_fixed_cases(plan.layout, plan.targets, cases, build);
  keep_build(plan.layout, build, plan.targets, !common.flavour.bin.empty());
  tell(fmt::format("Fuzzing {} on {}, in {}. Ctrl-C stops, and the same command resumes.",
                   options.family, counted(plan.jobs, "core"), options.out));

  const Clock::time_point started = Clock::now();
  print("\n" + targets_table(run_campaign(build, plan, store), plan.layout) + "\n");
  const bool was_interrupted = since(started) < plan.time;
  std::vector<Finding> unknown;
  if (options.fail_on_new) {
    Gate gate{build, cases, !common.no_mute, baseline ? &*baseline : nullptr};
    unknown = was_interrupted ? gate.find_new(store) : gate.find_new(plan, store);
  }
  const std::vector<Finding> findings = store.all();
  // A run without a time can only end by Ctrl-C, and then the user wants it to.
  const bool triages =
      options.triage && !was_interrupted && plan.time > Seconds::zero() && !findings.empty();
  if (!triages)
    print(findings.empty() ? "No findings.\n" : findings_table(findings, !common.no_mute));
  if (const std::size_t pending = plan.pending_inputs().size(); pending != 0) {
    print(fmt::format("The next run will judge {} left pending.\n", counted(pending, "input")));
  }
  if (triages) {
    go_on_to_triage(common, options);
  } else {
    print(next_steps(common, options, store));
  }
  return options.fail_on_new ? close_gate(unknown, options, was_interrupted) : nothing_found;
}

}  // namespace scifuzz::repro
