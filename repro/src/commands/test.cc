#include <algorithm>
#include <set>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "findings/case.h"
#include "gates/faults.h"
#include "io/error.h"
#include "io/output.h"
#include "io/text.h"
#include "replay/seed_check.h"
#include "report/junit.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

using Kind = TestResult::Kind;

struct Judgement {
  std::string state;
  std::string detail;
  Seconds duration{0};
  std::optional<Behaviour> new_fix = {};  // where the case is recorded as failing

  [[nodiscard]] Kind kind() const {
    return state == "skipped"                             ? Kind::skipped
           : state == "fixed" || state == "still-failing" ? Kind::passed
                                                          : Kind::failed;
  }
};

// Groups are compared, so that a refactored caller does not count as a change.
Judgement compare(const Case& regression, const Behaviour& expected, const Result& now,
                  const Build& build) {
  const Behaviour behaviour{now.verdict, now.signature};
  const bool is_refused = now.verdict == Verdict::rejected;
  const std::string change =
      fmt::format("was {}, now {}{}", expected.describe(), behaviour.describe(),
                  is_refused ? ": " + now.refusal : "");
  if (is_finding(now.verdict)) {
    if (!is_finding(expected.verdict)) return {"regressed", change};
    const bool same = build.is_instrumented()
                          ? is_in_group_of(now, expected.verdict, expected.signature)
                          : now.verdict == expected.verdict;
    return same ? Judgement{"still-failing", now.signature} : Judgement{"changed", change};
  }
  if (!build.is_instrumented()) {
    return {"skipped", build.uses_valgrind()
                           ? "not seen, but valgrind cannot show that it is gone"
                           : "not seen, but these libraries are not instrumented"};
  }
  // A round trip's file is valid.
  if (is_refused && expected.verdict != now.verdict && format_of(regression.target).takes_recipes)
    return {"unread", change};
  if (!is_finding(expected.verdict)) return {"fixed", "as recorded"};
  if (const Answer gone = same_fault({expected.verdict, expected.signature}, now, build);
      gone.is_unknown())
    return {"skipped", "not seen, but " + gone.text()};
  return {.state = "fixed", .detail = change, .new_fix = behaviour};
}

Judgement judge(const Case& regression, const Build& build, Replayer& replayer,
                const CommonOptions& common) {
  const std::optional<Buffer> input = regression.read_input();
  if (!input) return {"altered", "its input is not the file that was recorded"};
  const bool has_own_tree = !build.own_trees().empty();
  const Behaviour* recorded = regression.recorded_for(build.flavour(), has_own_tree);
  if (recorded == nullptr && build.uses_valgrind())
    recorded = regression.recorded_for(build.libs, has_own_tree);
  if (build.is_instrumented() && recorded == nullptr) {
    return {"skipped", "nothing is recorded for " + build.flavour()};
  }
  const Clock::time_point started = Clock::now();
  const Result result =
      replayer.replay(regression.target, *input, {common.limits_or(regression.limits)});
  Judgement judgement =
      compare(regression, recorded != nullptr ? *recorded : regression.found, result, build);
  judgement.duration = since(started);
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
  const Build build =
      choose_build(common.single_flavour(), replayers_of({tested.begin(), tested.end()}));
  std::vector<Replayer> replayers = make_replayers(build, common.jobs);

  std::vector<TestResult> results;
  std::map<std::string, std::size_t> totals;
  Answers answers{"every case was skipped, so nothing was judged"};
  const auto show = [&](const std::string& target, const std::string& name,
                        const Judgement& judgement) {
    ++totals[judgement.state];
    if (judgement.kind() != Kind::skipped)
      answers.add(judgement.kind() == Kind::failed ? Answer::seen() : Answer::absent());
    results.push_back({target, name, judgement.kind(), judgement.state + ": " + judgement.detail,
                       judgement.duration});
    print(fmt::format("{:<13} {}: {}\n", judgement.state, printable(name),
                      printable(judgement.detail)));
  };
  std::vector<Judgement> judgements(cases.size());
  for_each_in_parallel(
      cases.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        judgements[index] = judge(cases[index], build, replayers[thread], common);
      },
      [&](std::size_t index) {
        show(cases[index].target, cases[index].name(), judgements[index]);
      });

  std::vector<Target> targets = options.no_seeds ? std::vector<Target>{} : build.targets;
  std::erase_if(targets, [&](const Target& target) { return !tested.contains(target.name); });
  for (const Target& target : targets) {
    if (!target.skipped_seeds.empty()) tell("repro: " + target.skipped_seeds);
  }
  const SeedCheck seeds = check_seeds(build, targets, replayers, common.limits());
  for (const LostSeed& seed : seeds.lost) {
    show(seed.target, "seeds/" + seed.name, {"unread", seed.change});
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
