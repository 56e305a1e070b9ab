#include <algorithm>

#include "base/temporary_folder.h"
#include "builds/catalogue.h"
#include "campaign/campaign.h"
#include "campaign/corpus.h"
#include "campaign/unjudged.h"
#include "commands/campaign_tables.h"
#include "commands/commands.h"
#include "findings/bugs.h"
#include "findings/kept_build.h"
#include "gates/new_findings.h"
#include "io/error.h"
#include "io/text.h"
#include "process/machine.h"
#include "report/markdown.h"

namespace scifuzz::repro {
namespace {

std::string left_to_do(const CommonOptions& common, const Build& build, const CampaignPlan& plan) {
  std::string text;
  if (const std::size_t pending = plan.pending_inputs().size(); pending != 0)
    text += fmt::format("{} left pending may be hangs; triage judges them.\n",
                        counted(pending, "input"));
  if (plan.explorer == nullptr) return text;
  if (const std::size_t left = UnjudgedEntries{build, plan.layout, plan.targets}.count(); left != 0)
    text +=
        fmt::format("The next run will replay the last {} of the corpus.\n", counted(left, "file"));
  std::size_t unconfirmed = 0;
  for (const Target& target : plan.targets)
    unconfirmed += list_folder(plan.layout.unconfirmed(target.name)).size();
  if (unconfirmed == 0 || build.uses_valgrind()) return text;
  return text + fmt::format(
                    "{} crashed a fuzzer but no replay, and may do harm unseen:\n"
                    "      {} triage {} --sanitizer valgrind\n",
                    counted(unconfirmed, "input"), common.self,
                    shell_word(plan.layout.root.string()));
}

std::string next_steps(const CommonOptions& common, const FuzzOptions& options,
                       const CampaignPlan& plan, const FindingStore& store) {
  const std::string out = shell_word(options.out);
  const std::vector<Finding> findings = rank_findings(store.all());
  const std::string bin =
      common.flavour.bin.empty() ? "" : " --bin " + shell_word(common.flavour.bin);
  const std::string triage =
      fmt::format("{} triage {}{}{}", common.self, out, bin,
                  common.sets.size() > 1 ? " --libs " + shell_word(joined(common.sets, ",")) : "");
  if (findings.empty()) {
    const std::string what =
        options.harness.empty()
            ? shell_word(options.family)
            : fmt::format("--harness {} --format {}", shell_word(options.harness), options.format);
    return fmt::format(
        "Next: {}{} fuzz {} --out {}{}{} --time 0\n",
        plan.pending_inputs().empty() ? "" : triage + "\n      ", common.self, what, out,
        common.flags(),
        options.explorer.empty() ? "" : " --explorer " + shell_word(options.explorer));
  }
  const Finding& first = findings.front();
  return fmt::format("Next: {0}\n      {1} report {2}\n      {1} {3}{4}\n", triage, common.self,
                     out, replay_arguments(first, store.folder_of(first.id) / "minimized"), bin);
}

// Findings are stored by signature, so those of another tree would pass for this one's.
void require_the_same_trees(const Layout& layout, const Build& build) {
  const std::optional<FlavourOptions> kept = kept_flavour(layout);
  if (!kept) return;
  const auto describe = [](const std::map<std::string, std::string>& trees) {
    Arguments flags;
    for (const auto& [library, tree] : trees)
      flags.push_back(fmt::format("--{}-src {}", library, shell_word(tree)));
    return flags.empty() ? "no source tree of your own" : joined(flags, " ");
  };
  const std::string then = describe(kept->bin.empty() ? std::map<std::string, std::string>{}
                                                      : Build::load(kept->bin).own_trees());
  if (const std::string now = describe(build.own_trees()); then != now) {
    fail("{} was made with {}, and this run has {}; give another --out, or --force",
         layout.root.string(), then, now);
  }
}

// The campaign has done its job whatever becomes of this, so its exit status stands.
void go_on_to_triage(const CommonOptions& common, const FuzzOptions& options) {
  try {
    triage_command({.flavour = {{}, common.flavour.bin},
                    .sets = common.sets.size() > 1 ? common.sets : Arguments{},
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

int close_gate(Answers answers, const std::vector<Finding>& news, const FuzzOptions& options) {
  if (!news.empty() && options.baseline.empty())
    tell(fmt::format("repro: no regression case covers {}", counted(news.size(), "finding")));
  for (const Finding& finding : news) {
    answers.add(Answer::seen(finding.result.signature));
    if (!options.baseline.empty())
      tell(fmt::format("repro: the baseline does not have {}: {}", finding.id,
                       finding.result.signature));
  }
  return answers.exit_status();
}

int fuzz_targets(const CommonOptions& common, const FuzzOptions& options) {
  check_gate_options(options);
  Arguments goals = split(options.family, ',');
  std::erase(goals, "");
  for (std::string& goal : goals) goal.insert(0, "fuzzers_");
  const CampaignBuilds builds = build_for_campaign(common, options, goals);
  const Build& build = builds.own;
  if (build.is_a_harness() && !options.baseline.empty())
    fail("--baseline needs the earlier campaign's programs, and a harness is not kept");
  const Build* explorer = builds.explorer ? &*builds.explorer : nullptr;
  if ((explorer != nullptr ? *explorer : build).uses_afl() && !find_program("afl-fuzz"))
    fail("afl-fuzz is not installed");
  const std::vector<Case> cases = read_cases(cases_folder(common));

  const CampaignPlan plan{{options.out},
                          build.family_or_target(options.family),
                          Seconds{options.seconds},
                          common.jobs,
                          common.limits(),
                          false,
                          explorer};
  require_generous_ulimits(plan.limits, true);
  require_room_in_temporary_folder();
  if (!common.force) require_the_same_trees(plan.layout, build);
  std::optional<Baseline> baseline;
  if (!options.baseline.empty())
    baseline.emplace(Layout{options.baseline}, build, plan.targets, goals);
  FindingStore store{plan.layout.findings()};
  plan.layout.name_strays();
  store.synchronize();
  seed_corpus(plan.layout, plan.targets, options.corpus);
  seed_with_fixed_cases(plan.layout, plan.targets, cases, build);
  seed_with_breakers(plan.layout, plan.targets, plan.jobs);
  keep_build(plan.layout, build, plan.targets, plan.limits, !common.flavour.bin.empty());
  tell(fmt::format("Fuzzing {} on {}, in {}. Ctrl-C stops, and the same command resumes.",
                   options.family, counted(plan.jobs, "core"), options.out));

  if (explorer != nullptr)
    tell(fmt::format("{} explores, and {} judges.", explorer->flavour(), build.flavour()));

  const Clock::time_point started = Clock::now();
  const std::vector<TargetSummary> summaries = run_campaign(build, plan, store);
  const bool was_interrupted = since(started) < plan.time;
  print("\n" + targets_table(summaries, plan.layout, build.is_a_harness()) + "\n");

  Answers answers;
  std::vector<Finding> news;
  if (options.fail_on_new) {
    Gate gate{build, cases, !common.no_mute, baseline ? &*baseline : nullptr};
    answers = was_interrupted ? Answers{"interrupted before --time was up, so it has not passed"}
                              : gate.judge_the_rest(plan, store, summaries);
    news = gate.find_new(store);
  }
  // A run without a time can only end by Ctrl-C, and then the user wants it to.
  const bool triages = options.triage && !was_interrupted && plan.time > Seconds::zero() &&
                       !(store.all().empty() && plan.pending_inputs().empty());
  if (!triages) print(findings_table(store, builds, common));
  print(left_to_do(common, build, plan));
  if (triages) {
    go_on_to_triage(common, options);
  } else {
    print(next_steps(common, options, plan, store));
  }
  return options.fail_on_new ? close_gate(answers, news, options) : nothing_found;
}

}  // namespace

int fuzz_command(const CommonOptions& common, const FuzzOptions& options) {
  if (options.family.empty() == options.harness.empty()) fail("give either a family or --harness");
  if (options.harness.empty()) return fuzz_targets(common, options);
  CommonOptions with_harness = common;
  with_harness.sets.insert(with_harness.sets.begin(),
                           std::string(harness_mark) += fs::absolute(options.harness));
  FuzzOptions on_target = options;
  on_target.family = target_of_format(options.format).target + ',';
  return fuzz_targets(with_harness, on_target);
}

}  // namespace scifuzz::repro
