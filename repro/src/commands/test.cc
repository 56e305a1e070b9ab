#include <map>
#include <optional>

#include "commands/commands.h"
#include "findings/case.h"
#include "io/error.h"
#include "io/text.h"
#include "replay/replayer.h"

namespace scifuzz::repro {
namespace {

struct Judgement {
  std::string state;
  std::string detail;
  Seconds duration{0};

  [[nodiscard]] bool is_failure() const { return state == "changed" || state == "regressed"; }
};

// Groups are compared, so that a refactored caller does not count as a change.
Judgement compare(const Behaviour& expected, const Behaviour& now, bool instrumented) {
  const std::string change = fmt::format("was {}, now {}", expected.describe(), now.describe());
  if (!is_finding(expected.verdict)) {
    return is_finding(now.verdict) ? Judgement{"regressed", change}
                                   : Judgement{"fixed", "as recorded"};
  }
  if (!is_finding(now.verdict)) {
    return instrumented
               ? Judgement{"fixed", change}
               : Judgement{"skipped", "not seen, but these libraries are not instrumented"};
  }
  const bool same =
      instrumented ? now.group() == expected.group() : now.verdict == expected.verdict;
  return same ? Judgement{"still-failing", now.signature} : Judgement{"changed", change};
}

Judgement judge(const Case& regression, const Build& build, Replayer& replayer,
                const CommonOptions& common) {
  const auto recorded = regression.recorded.find(build.flavour());
  if (build.is_instrumented() && recorded == regression.recorded.end()) {
    return {"skipped", "nothing is recorded for " + build.flavour()};
  }
  const Clock::time_point started = Clock::now();
  const Result result = replayer.replay(regression.target, read_file(regression.input()),
                                        {common.limits_or(regression.limits)});
  Judgement judgement = compare(build.is_instrumented() ? recorded->second : regression.found,
                                {result.verdict, result.signature}, build.is_instrumented());
  judgement.duration = since(started);
  return judgement;
}

std::string junit(const std::vector<Case>& cases, const std::vector<Judgement>& judgements) {
  std::string entries;
  std::size_t failures = 0;
  std::size_t skipped = 0;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Judgement& judgement = judgements[index];
    const std::string message = html_text(judgement.state + ": " + judgement.detail);
    std::string body = fmt::format("<system-out>{}</system-out>", message);
    if (judgement.is_failure() || judgement.state == "skipped") {
      ++(judgement.is_failure() ? failures : skipped);
      body = fmt::format(R"(<{} message="{}"/>)", judgement.is_failure() ? "failure" : "skipped",
                         message);
    }
    entries += fmt::format(R"(  <testcase classname="{}" name="{}" time="{:.3f}">{}</testcase>)"
                           "\n",
                           html_text(cases[index].target), html_text(cases[index].name()),
                           judgement.duration.count(), body);
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="scifuzz" tests="{}" failures="{}" errors="0" skipped="{}">
{}</testsuite>
)",
                     cases.size(), failures, skipped, entries);
}

}  // namespace

int test_command(const CommonOptions& common, const TestOptions& options) {
  const fs::path folder = cases_folder(common);
  std::vector<Case> cases = options.names.empty() ? read_cases(folder) : std::vector<Case>{};
  for (const std::string& name : options.names) cases.push_back(read_case(folder / name));
  if (cases.empty()) fail("there are no cases in {}", folder.string());
  Arguments goals;
  for (const Case& regression : cases) goals.push_back("fuzzers_" + regression.target);
  const Build build = choose_build(common.single_flavour(), goals);

  std::vector<Replayer> replayers = make_replayers(build, common.jobs);
  std::vector<Judgement> judgements(cases.size());
  std::map<std::string, std::size_t> totals;
  for_each_in_parallel(
      cases.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        judgements[index] = judge(cases[index], build, replayers[thread], common);
      },
      [&](std::size_t index) {
        const Judgement& judgement = judgements[index];
        ++totals[judgement.state];
        print(fmt::format("{:<13} {}: {}\n", judgement.state, printable(cases[index].name()),
                          printable(judgement.detail)));
      });
  print(fmt::format("\n{} still failing, {} fixed, {} changed, {} regressed, {} skipped\n",
                    totals["still-failing"], totals["fixed"], totals["changed"],
                    totals["regressed"], totals["skipped"]));
  if (!options.junit.empty()) write_file(options.junit, junit(cases, judgements));
  return totals["changed"] + totals["regressed"] == 0 ? nothing_found : something_found;
}

}  // namespace scifuzz::repro
