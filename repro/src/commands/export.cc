#include <algorithm>

#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/tried_test.h"
#include "findings/disclosure.h"
#include "findings/layout.h"
#include "io/json.h"
#include "io/output.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

using TestEnding = ProgramTrial::TestEnding;

std::optional<std::string> disclosure_warning(const Subject& subject, const Fault& fault,
                                              Bytes file, const std::vector<Bench*>& tried) {
  Disclosure disclosure{subject.regression.value_or(
      Case{{}, fault.target, {fault.result.verdict, fault.result.signature}, {}, {}, {}})};
  if (subject.finding) disclosure.consider(*subject.finding);
  // A hang would be waited out on each, and only the current releases matter for it.
  const bool hangs = fault.result.verdict == Verdict::timeout;
  for (Bench* bench : tried) {
    if (!hangs || bench != tried[0] || bench->build.libs != default_set)
      disclosure.consider(bench->build, file, fault.run(bench->executors[0], file));
  }
  return disclosure.reason();
}

}  // namespace

int export_command(const CommonOptions& common, const ExportOptions& options) {
  if (Layout{options.path}.is_a_campaign()) return export_campaign(common, options);
  const Subject subject = single_subject(common, options.path);
  const Arguments goals = subject.goals(common);
  Benches benches{common.jobs};
  // The first of these that has the fault makes the test. The others only run it.
  std::vector<Bench*> tried{&benches.of(without_trees(subject.flavour({})), goals)};
  if (!common.flavour.bin.empty()) tried = {&benches.of(common.flavour, goals)};
  for (const FlavourOptions& flavour : common.flavours()) {
    Bench& bench = benches.of(subject.flavour(flavour), goals);
    if (bench.build.folder != tried[0]->build.folder) tried.push_back(&bench);
  }
  std::optional<Fault> fault;
  const auto failing = std::find_if(tried.begin(), tried.end(), [&](Bench* bench) {
    return (fault = subject.fault_on(bench->executors[0], common)).has_value();
  });
  if (!fault)
    fail("{} does not show its fault on these libraries; name some that have it",
         subject.path.string());
  const TriedTest exported{subject, *fault, (*failing)->executors,
                           test_name(options.name, subject, fault->result)};
  const UpstreamTest& test = exported.test;

  Json trials = Json::object();
  for (Bench* bench : tried) {
    const Build& build = bench->build;
    const TestEnding ending = bench == *failing ? TestEnding::shows_fault : exported.run_on(build);
    trials[build.own_trees().empty() ? build.flavour() : "your tree"] =
        ending == TestEnding::passes        ? "passes"
        : ending == TestEnding::shows_fault ? "fails"
                                            : "fails in another way";
  }
  const std::optional<std::string> warning =
      disclosure_warning(subject, *fault, exported.file, tried);

  const fs::path folder = options.output;
  const fs::path notes = folder / (test.source_path.stem().string() + ".txt");
  Output::write_once(folder / test.source_path, as_bytes(test.source), common.force);
  if (!test.data_path.empty())
    Output::write_once(folder / test.data_path, exported.file, common.force);
  Output::write_once(notes, as_bytes(test.registration), common.force);
  if (options.json) {
    print(json_line_of({{"file", subject.path.string()},
                        {"test", (folder / test.source_path).string()},
                        {"data", test.data_path.empty() ? "" : (folder / test.data_path).string()},
                        {"registration", notes.string()},
                        {"trials", trials},
                        {"withhold", warning.value_or("")}}));
  } else {
    for (const fs::path& path : {test.source_path, test.data_path, notes.filename()}) {
      if (!path.empty()) print(fmt::format("Wrote {}\n", printable((folder / path).string())));
    }
    for (const auto& [libraries, ending] : trials.items())
      print(fmt::format("On {} the test {}.\n", printable(libraries), ending.get<std::string>()));
    print('\n' + test.registration);
  }
  if (warning)
    tell(fmt::format(
        "repro: warning: do not publish this: {}. Report it privately, as SECURITY.md says",
        *warning));
  return nothing_found;
}

}  // namespace scifuzz::repro
