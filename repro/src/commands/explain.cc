#include "explain/explain.h"
#include "campaign/triage.h"
#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "explain/ancestor.h"
#include "findings/diagnose.h"
#include "findings/stored_members.h"
#include "io/output.h"
#include "io/text.h"
#include "report/markdown.h"
#include "report/table.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

struct Explained {
  Fault fault;
  Diagnosis diagnosis;
  fs::path file;  // that the offsets count in
  Buffer mended;
};

Explained explain_stored(const Subject& subject, Fault fault, Bench& bench, Seconds time) {
  FindingStore store{fs::canonical(subject.path).parent_path()};
  const std::optional<Finding> finding =
      explain_finding(store, *subject.finding, bench.executors, time);
  if (!finding) fail("{} is gone", subject.path.string());
  if (finding->diagnosis->cause.empty())
    return {std::move(fault), *finding->diagnosis, subject.file, {}};
  return {std::move(fault), *finding->diagnosis, subject.path / "explained",
          finding->diagnosis->is_mended ? read_file(subject.path / "mended") : Buffer{}};
}

Buffer ancestor_for(const Fault& fault, const Build& build, const ExplainCommandOptions& options) {
  if (options.ancestor.empty())
    return twin_among(valid_files_for(build, fault.target), fault.input);
  Buffer ancestor = read_file(options.ancestor);
  if (likeness_of(Bytes{ancestor}.first(std::min(ancestor.size(), fault.input.size())),
                  fault.input) > 0)
    return ancestor;
  tell(fmt::format(
      "repro: leaving out {}: most of its bytes differ, so the file was not made from it",
      options.ancestor));
  return {};
}

// What most bug reports hold: a file that the library does not open, or of which it fails to read a
// part.
std::optional<Fault> refusal_of(const Subject& subject, const CommonOptions& common,
                                Executor& executor) {
  Fault fault{{}, read_file(subject.file), {}, common.limits()};
  for (const std::string& target : subject.targets(common)) {
    fault.target = target;
    fault.result = fault.run(executor, fault.input);
    if (fault.is_a_refusal() && fault.is_of_a_damaged_file()) return fault;
  }
  return {};
}

Explained explain_for_reader(const Subject& subject, const CommonOptions& common,
                             const ExplainCommandOptions& options) {
  Bench bench{choose_build(common.single_flavour(), common.goals_for({subject.file}, true)),
              common.jobs, common.reader_command()};
  const Fault fault = first_fault(subject.file, bench.executors[0], common);
  const bool is_misread = fault.result.verdict == Verdict::wrong_value;
  const Buffer ancestor = ancestor_for(fault, bench.build, options);
  const CauseSearch search =
      is_misread ? CauseSearch{}
                 : explain(fault, bench.executors, {Seconds{options.seconds}, ancestor});
  Diagnosis diagnosis = diagnose_cause(fault, search);
  diagnosis.is_of_a_valid_file = is_misread || search.valid_file;
  diagnosis.owner = "reader";
  return {fault, diagnosis, subject.file, search.found ? search.found->mended : Buffer{}};
}

Explained explain_subject(const Subject& subject, const CommonOptions& common,
                          const ExplainCommandOptions& options, Benches& benches) {
  if (!common.reader.empty()) return explain_for_reader(subject, common, options);
  Bench& bench = benches.of(subject.flavour(common.single_flavour()), subject.goals(common));
  std::optional<Fault> fault = subject.fault_on(bench.executors[0], common);
  if (!fault && !subject.stored_fault(common))
    fault = refusal_of(subject, common, bench.executors[0]);
  if (!fault) {
    const std::optional<Fault> stored = subject.stored_fault(common);
    fail("{} does not fail{} on {}, so there is nothing to explain", subject.path.string(),
         stored ? fmt::format(" with '{}'", stored->result.signature) : "", bench.build.flavour());
  }
  const Seconds time{options.seconds};
  if (subject.finding && subject.finding->is_of(bench.build) && options.ancestor.empty()) {
    return explain_stored(subject, *fault, bench, time);
  }
  const Buffer ancestor = ancestor_for(*fault, bench.build, options);
  const CauseSearch search = explain(*fault, bench.executors, {time, ancestor});
  return {*fault, diagnose(*fault, search, bench.build), subject.file,
          search.found ? search.found->mended : Buffer{}};
}

std::string json_line(const Subject& subject, const Explained& explained) {
  return json_line_of({{"file", subject.path.string()},
                       {"target", explained.fault.target},
                       {"signature", explained.fault.result.signature},
                       {"refused", explained.fault.is_a_refusal()},
                       {"owner", explained.diagnosis.owner},
                       {"cause", explained.diagnosis.cause},
                       {"mended", !explained.mended.empty()},
                       {"offsets_in", explained.file.string()},
                       {"out_of_time", explained.diagnosis.ran_out_of_time},
                       {"valid_file", explained.diagnosis.is_of_a_valid_file}});
}

std::string plain_lines(const Subject& subject, const Explained& explained) {
  const Diagnosis& diagnosis = explained.diagnosis;
  const Result& result = explained.fault.result;
  std::vector<Row> rows{{"  fault", describe_harm(result)},
                        {"  signature", result.signature},
                        {"  owner", diagnosis.owner}};
  if (explained.fault.is_a_refusal())
    rows = {{reads(result) ? "  not all read" : "  refused", result.refusal},
            {"  by", diagnosis.owner}};
  for (const Culprit& culprit : diagnosis.cause) {
    if (!culprit.rule.empty())
      rows.push_back({"  rule", fmt::format("{}: {}", culprit.rule, rule_broken_by(culprit))});
    rows.push_back({"  cause", describe_field(culprit)});
    if (!culprit.decoded_at.empty()) {
      const Frame& frame = culprit.decoded_at[0];
      rows.push_back({"  decoded in", fmt::format("{} ({})", frame.function, frame.location)});
    }
  }
  if (!diagnosis.is_mended)
    rows.push_back({"", "no repair that was tried makes the whole file read"});
  if (diagnosis.cause.empty()) {
    rows.push_back(
        {"  cause", diagnosis.is_of_a_valid_file
                        ? "none in the file: the fault needs no rule to be broken"
                    : diagnosis.ran_out_of_time
                        ? "none was found before --time was up"
                        : "none was found: no repair that was tried makes the file read"});
  }
  std::string text = printable(subject.path.string()) + '\n' + format_table(rows) + '\n';
  const std::string details = cause_text(diagnosis);
  for (const std::string_view line : split_lines(details))
    text += line.empty() ? "\n" : fmt::format("  {}\n", line);
  return details.empty() ? text : text + '\n';
}

}  // namespace

int explain_command(const CommonOptions& common, const ExplainCommandOptions& options) {
  const std::vector<Subject> subjects = collect_subjects(common, options.inputs);
  if (!options.output.empty() && subjects.size() > 1) fail("-o takes the repair of one file");
  const std::optional<Output> output =
      output_if_named(options.output, Output::Kind::other, common.force,
                      {subjects[0].file, options.ancestor, options.inputs.list});
  Benches benches{common.jobs};
  return for_each_subject(subjects, [&](const Subject& subject) {
    const Explained explained = explain_subject(subject, common, options, benches);
    print((options.json ? json_line : plain_lines)(subject, explained));
    if (!output) return Answer::absent();
    if (explained.mended.empty())
      fail("no repair was found, so {} was not written", options.output);
    output->write(explained.mended);
    return Answer::absent();
  });
}

}  // namespace scifuzz::repro
