#include "minimize/minimize.h"

#include "campaign/refine.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "io/error.h"
#include "io/output.h"
#include "io/text.h"
#include "minimize/reducer.h"
#include "process/interrupt.h"

namespace scifuzz::repro {
namespace {

constexpr const char* unfinished = "repro: --time was up before the minimizer had finished";

std::string describe(Bytes file) {
  return fmt::format("{} bytes ({} not zero)", file.size(), count_non_zero(file));
}

int minimize_file(const CommonOptions& common, const MinimizeCommandOptions& options) {
  if (options.output.empty()) fail("give -o, the file to write");
  const Output output{options.output, Output::Kind::other, common.force, {options.input}};
  Bench bench{choose_build(common.single_flavour(), common.goals_for({options.input}, true)),
              common.jobs, common.reader_command()};
  const Fault failure = first_fault(options.input, bench.executors[0], common);
  tell(fmt::format("Keeping {}: {}", common.label(failure.target), failure.result.signature));

  // At every moment the output holds the best file so far.
  const auto save = [&](Bytes best) {
    if (!fs::is_other(output.path())) output.write(best);  // A pipe gets only the last.
    show_progress(describe(best));
  };
  save(failure.input);
  try {
    const Minimized minimized =
        minimize(failure, bench.executors, {Seconds{options.seconds}, save});
    output.write(minimized.input);
    if (!minimized.is_minimal) tell(unfinished);
    print(fmt::format("{}: {}, from {}\n", printable(options.output), describe(minimized.input),
                      describe(failure.input)));
  } catch (const Interrupted&) {
    fail("interrupted; {} holds the best file so far", options.output);
  }
  return nothing_found;
}

int minimize_finding(const CommonOptions& common, const MinimizeCommandOptions& options) {
  if (!common.reader.empty()) fail("--reader takes a file, and {} is a folder", options.input);
  if (common.memory || common.timeout) {
    fail("a finding keeps its own --memory and --timeout; for others, name its file and give -o");
  }
  const fs::path folder = fs::canonical(options.input);
  const std::optional<Output> output =
      output_if_named(options.output, Output::Kind::other, common.force, list_folder(folder));
  const Finding finding = read_finding(folder);
  Bench bench{
      choose_build(finding.complete(common.single_flavour()), replayers_of({finding.target})),
      common.jobs};
  FindingStore store{folder.parent_path()};
  store.reread(finding.id);
  const Refined refined = refine_finding(store, finding, bench.executors, Seconds{options.seconds});
  if (refined == Refined::out_of_time) tell(unfinished);
  if (refined == Refined::not_shown) {
    fail("{} does not fail with '{}' in this build", options.input, finding.result.signature);
  }
  const Buffer minimized = read_file(folder / "minimized");
  if (output) output->write(minimized);
  print(fmt::format("{}: {}, from {}\n",
                    printable((fs::path(options.input) / "minimized").string()),
                    describe(minimized), describe(read_file(folder / "original"))));
  return nothing_found;
}

}  // namespace

int minimize_command(const CommonOptions& common, const MinimizeCommandOptions& options) {
  return (fs::is_directory(options.input) ? minimize_finding : minimize_file)(common, options);
}

}  // namespace scifuzz::repro
