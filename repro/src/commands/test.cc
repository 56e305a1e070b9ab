#include <algorithm>
#include <set>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "findings/case.h"
#include "gates/states.h"
#include "io/error.h"
#include "io/output.h"
#include "io/text.h"
#include "replay/seed_check.h"
#include "report/junit.h"

namespace scifuzz::repro {
namespace {

struct Judgement {
  State state;
  Seconds duration{0};
  std::optional<Behaviour> new_fix = {};  // where the case is recorded as failing
};

Judgement judge(const Case& regression, Executor& executor, const CommonOptions& common) {
  const std::optional<Buffer> input = regression.read_input();
  if (!input) return {{"altered", "its input is not the file that was recorded", Answer::seen()}};
  const Build& build = executor.build();
  const bool has_own_tree = !build.own_trees().empty();
  const Behaviour* recorded = regression.recorded_for(build.flavour(), has_own_tree);
  if (recorded == nullptr && build.uses_valgrind())
    recorded = regression.recorded_for(build.libs, has_own_tree);
  if (build.is_instrumented() && recorded == nullptr)
    return {{"skipped", "nothing is recorded for " + build.flavour()}};
  const Behaviour& expected = recorded != nullptr ? *recorded : regression.found;
  const Clock::time_point started = Clock::now();
  const Result now = executor.run({regression.target, *input, common.limits_or(regression.limits)});
  Judgement judgement{state_of_case(regression, expected, now), since(started)};
  if (judgement.state.name == "fixed" && is_finding(expected.verdict))
    judgement.new_fix = {now.verdict, now.signature};
  return judgement;
}

// Those of the cases, and for the seeds also those of each library that is built from one's own
// tree.
std::set<std::string> targets_under_test(const std::vector<Case>& cases,
                                         const CommonOptions& common, const TestOptions& options) {
  std::set<std::string> targets;
  for (const Case& regression : cases) targets.insert(regression.target);
  if (options.no_seeds) return targets;
  const Build own = Build::load(own_folder());
  for (const Target& target : own.targets) {
    for (const Declaration* used : library_and_its_needs(target.family)) {
      const Library* library = own.library(used->name);
      if (common.flavour.variables.contains(source_variable(used->name)) ||
          (library != nullptr && library->is_own_tree)) {
        targets.insert(target.name);
      }
    }
  }
  return targets;
}

}  // namespace

int test_command(const CommonOptions& common, const TestOptions& options) {
  const fs::path folder = cases_folder(common);
  std::vector<Case> cases = options.names.empty() ? read_cases(folder) : std::vector<Case>{};
  for (const std::string& name : options.names) cases.push_back(read_case(folder / name));
  if (cases.empty()) fail("there are no cases in {}", folder.string());
  const auto junit_file = output_if_named(options.junit, Output::Kind::junit, common.force);
  const std::set<std::string> tested = targets_under_test(cases, common, options);
  Bench bench{choose_build(common.single_flavour(), replayers_of({tested.begin(), tested.end()})),
              common.jobs};
  const Build& build = bench.build;

  std::vector<TestResult> results;
  std::map<std::string, std::size_t> totals;
  Answers answers{"every case was skipped, so nothing was judged"};
  const auto show = [&](const std::string& target, const std::string& name,
                        const Judgement& judgement) {
    using enum TestResult::Kind;
    const auto& [state, detail, failure, evidence] = judgement.state;
    ++totals[state];
    if (!failure.is_unknown()) answers.add(failure);  // A skipped case is named, and no failure.
    results.push_back({target, name,
                       failure.is_seen()     ? failed
                       : failure.is_absent() ? passed
                                             : skipped,
                       state + ": " + detail, judgement.duration});
    print(fmt::format("{:<13} {}: {}\n", state, printable(name), printable(detail)));
  };
  std::vector<Judgement> judgements(cases.size());
  bench.for_each(
      cases.size(),
      [&](Executor& executor, std::size_t index) {
        judgements[index] = judge(cases[index], executor, common);
      },
      [&](std::size_t index) {
        show(cases[index].target, cases[index].name(), judgements[index]);
      });

  std::vector<Target> targets = options.no_seeds ? std::vector<Target>{} : build.targets;
  std::erase_if(targets, [&](const Target& target) { return !tested.contains(target.name); });
  for (const Target& target : targets) {
    if (!target.skipped_seeds.empty()) tell("repro: " + target.skipped_seeds);
  }
  const SeedCheck seeds = check_seeds(bench, targets, common.limits());
  for (const LostSeed& seed : seeds.lost) {
    show(seed.target, "seeds/" + seed.name, {{"unread", seed.change, Answer::seen()}});
  }

  print("\n");
  if (seeds.replayed != 0)
    print(fmt::format("{} replayed, {} no longer read\n", counted(seeds.replayed, "valid seed"),
                      seeds.lost.size()));
  print(fmt::format("{} still failing, {} fixed, {} changed, {} regressed, {} skipped{}\n",
                    totals["still-failing"], totals["fixed"], totals["changed"],
                    totals["regressed"], totals["skipped"],
                    totals["altered"] == 0 ? "" : fmt::format(", {} altered", totals["altered"])));
  if (junit_file) junit_file->write(junit(results));

  std::size_t new_fixes = 0;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!judgements[index].new_fix) continue;
    ++new_fixes;
    // A library that refuses the seeds has fixed nothing.
    if (options.records && seeds.lost.empty())
      record_behaviour(cases[index], record_key(build), *judgements[index].new_fix);
  }
  if (new_fixes != 0 && options.records && seeds.lost.empty()) {
    tell(
        fmt::format("Recorded {} as fixed for {}.", counted(new_fixes, "case"), record_key(build)));
  } else if (new_fixes != 0 && seeds.lost.empty()) {
    tell(fmt::format("repro: {} would pass without the fix too, until you run this with --record",
                     counted(new_fixes, "case")));
  }
  return answers.exit_status();
}

}  // namespace scifuzz::repro
