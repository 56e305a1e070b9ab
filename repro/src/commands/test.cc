#include <algorithm>
#include <set>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "findings/case.h"
#include "io/error.h"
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

  [[nodiscard]] Kind kind() const {
    return state == "skipped"                             ? Kind::skipped
           : state == "fixed" || state == "still-failing" ? Kind::passed
                                                          : Kind::failed;
  }
};

// Groups are compared, so that a refactored caller does not count as a change.
Judgement compare(const Behaviour& expected, const Result& now, const Build& build) {
  const std::string change = fmt::format("was {}, now {}{}{}", expected.describe(),
                                         Behaviour{now.verdict, now.signature}.describe(),
                                         now.verdict == Verdict::rejected ? ": " : "",
                                         now.verdict == Verdict::rejected ? now.refusal : "");
  if (!is_finding(expected.verdict)) {
    if (is_finding(now.verdict)) return {"regressed", change};
    if (build.is_instrumented()) return {"fixed", "as recorded"};
  }
  if (!is_finding(now.verdict)) {
    if (build.is_instrumented()) return {"fixed", change};
    return {"skipped", build.uses_valgrind()
                           ? "not seen, but valgrind cannot show that it is gone"
                           : "not seen, but these libraries are not instrumented"};
  }
  const bool same = build.is_instrumented()
                        ? is_in_group_of(now, expected.verdict, expected.signature)
                        : now.verdict == expected.verdict;
  return same ? Judgement{"still-failing", now.signature} : Judgement{"changed", change};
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
  Judgement judgement = compare(recorded != nullptr ? *recorded : regression.found, result, build);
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
  const std::set<std::string> tested = targets_under_test(cases, common, options);
  const Build build =
      choose_build(common.single_flavour(), replayers_of({tested.begin(), tested.end()}));
  std::vector<Replayer> replayers = make_replayers(build, common.jobs);

  std::vector<TestResult> results;
  std::map<std::string, std::size_t> totals;
  const auto show = [&](const std::string& target, const std::string& name,
                        const Judgement& judgement) {
    ++totals[judgement.state];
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
  if (!options.junit.empty()) write_file(options.junit, junit(results));
  if (std::any_of(results.begin(), results.end(),
                  [](const TestResult& result) { return result.kind == Kind::failed; })) {
    return something_found;
  }
  if (totals["skipped"] == cases.size()) fail("every case was skipped, so nothing was judged");
  return nothing_found;
}

}  // namespace scifuzz::repro
