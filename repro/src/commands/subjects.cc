#include "commands/subjects.h"

#include <algorithm>
#include <set>

#include "builds/catalogue.h"
#include "campaign/triage.h"
#include "explain/ancestor.h"
#include "explain/explain.h"
#include "findings/bugs.h"
#include "findings/finding_store.h"
#include "findings/layout.h"
#include "io/error.h"
#include "io/text.h"
#include "process/interrupt.h"

namespace scifuzz::repro {
namespace {

bool is_stored(const fs::path& folder) {
  return fs::exists(folder / "finding.json") || fs::exists(folder / "case.json");
}

Subject stored_subject(const fs::path& folder) {
  if (fs::exists(folder / "case.json")) {
    Subject subject{folder, folder / "input", {}, read_case(folder)};
    if (!subject.regression->read_input())
      fail("the input of {} is not the file that was recorded", folder.string());
    return subject;
  }
  return {folder, folder / "original", read_finding(folder)};
}

void add_campaign(const Layout& layout, std::vector<Subject>& subjects) {
  for (const Finding& finding : rank_findings(all_findings(layout))) {
    // A flaky one fails nowhere, so nothing can be learnt from it.
    if (!finding.flaky) subjects.push_back({finding.folder, finding.folder / "original", finding});
  }
}

void add_subjects(const fs::path& path, std::vector<Subject>& subjects) {
  if (is_stored(path)) return subjects.push_back(stored_subject(path));
  if (Layout{path}.is_a_campaign()) return add_campaign({path}, subjects);
  const std::vector<fs::path> entries =
      fs::is_directory(path) ? list_folder(path) : std::vector<fs::path>{};
  if (std::any_of(entries.begin(), entries.end(), is_stored)) {
    for (const fs::path& entry : entries) {
      if (is_stored(entry)) subjects.push_back(stored_subject(entry));
    }
    return;
  }
  for (const fs::path& file : collect_inputs({{path}, {}})) subjects.push_back({file, file});
}

}  // namespace

Arguments Subject::targets(const CommonOptions& common) const {
  if (finding || regression) return {finding ? finding->target : regression->target};
  Arguments found = common.targets_for(read_file(file));
  if (found.empty()) fail("{} is in no format that is recognized; try --target", path.string());
  return found;
}

std::optional<Fault> Subject::stored_fault(const CommonOptions& common) const {
  if (finding)
    return Fault{finding->target, read_file(file), finding->result,
                 common.limits_or(finding->limits)};
  if (!regression) return {};
  return Fault{regression->target,
               read_file(file),
               {regression->found.verdict, regression->found.signature},
               common.limits_or(regression->limits)};
}

std::optional<Fault> Subject::fault_on(Executor& executor, const CommonOptions& common) const {
  std::optional<Fault> fault = stored_fault(common);
  if (fault && !fault->reproduce(executor)) return {};
  if (!fault) fault = find_fault(executor, targets(common), read_file(file), common.limits());
  if (fault) fault->prefer_recipe(executor);
  return fault;
}

std::optional<Explanation> Subject::explanation(const Fault& fault,
                                                std::span<Executor> executors) const {
  if (finding && finding->diagnosis && !finding->diagnosis->cause.empty() &&
      fs::exists(path / "mended")) {
    return Explanation{finding->diagnosis->cause, read_file(path / "explained"),
                       read_file(path / "mended")};
  }
  if (!fault.is_of_a_damaged_file() || !fault.repeats_on(executors[0])) return {};
  const Buffer ancestor = (finding ? nearest_of : twin_among)(
      valid_files_for(executors[0].build(), fault.target), fault.input);
  return explain(fault, executors, {explaining_time, ancestor, true}).found;
}

FlavourOptions Subject::flavour(const FlavourOptions& given) const {
  const bool is_at_hand = !finding || (given.variables.empty() && finding->source_trees.empty() &&
                                       finding->is_of(Build::load(own_folder())));
  return is_at_hand ? given : finding->complete(given);
}

std::vector<FlavourOptions> Subject::other_sets(const CommonOptions& common) const {
  if (common.sets.empty()) return {};
  std::vector<FlavourOptions> flavours = common.flavours();
  for (FlavourOptions& other : flavours) other = without_trees(flavour({other.variables, {}}));
  return flavours;
}

Arguments Subject::goals(const CommonOptions& common) const {
  const Arguments own = targets(common);
  if (finding || regression) return replayers_of(own);
  // See find_fault().
  Arguments goals = replayers_of(own.size() == 1 ? related_targets(own[0]) : own);
  for (std::string& tool : tools_for("check", own)) goals.push_back(std::move(tool));
  return goals;
}

std::vector<Subject> collect_subjects(const CommonOptions& common, const InputOptions& options) {
  std::vector<Subject> subjects;
  for (const std::string& path : listed_paths(options)) {
    const bool names_a_case = !fs::exists(path) && is_stored(cases_folder(common) / path);
    add_subjects(names_a_case ? cases_folder(common) / path : fs::path(path), subjects);
  }
  if (subjects.empty()) fail("there is no file, repeatable finding or case to work on");
  return subjects;
}

Subject single_subject(const CommonOptions& common, const std::string& path) {
  std::vector<Subject> subjects = collect_subjects(common, {{path}, {}});
  if (subjects.size() > 1) fail("{} holds {}; name one", path, counted(subjects.size(), "input"));
  return std::move(subjects.front());
}

int for_each_subject(const std::vector<Subject>& subjects,
                     const std::function<Answer(const Subject&)>& work) {
  Answers answers;
  for (const Subject& subject : subjects) {
    Answer answer;
    try {
      answer = work(subject);
    } catch (const BuildFailed&) {
      throw;
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      answer = Answer::unknown(error.what());
    }
    if (answer.is_unknown() && subjects.size() > 1) tell("repro: " + answer.text());
    answers.add(answer);
  }
  return answers.exit_status();
}

Fault first_fault(const fs::path& file, Executor& executor, const CommonOptions& common) {
  Fault fault{{}, read_file(file), {}, common.limits(), false, file.filename()};
  for (const std::string& target : Subject{file, file}.targets(common)) {
    fault.target = target;
    fault.result = executor.run({.target = target,
                                 .input = fault.input,
                                 .limits = fault.limits,
                                 .request = {.mutes = !common.no_mute},
                                 .file_name = fault.file_name,
                                 .compares_values = true});
    if (is_finding(fault.result.verdict)) return fault;
  }
  const std::string& refusal = fault.result.refusal;
  fail("{} does not fail: its verdict is {}{}{}", file.string(), name_of(fault.result.verdict),
       refusal.empty() ? "" : ": ", refusal);
}

FlavourOptions without_trees(FlavourOptions options) {
  options.bin.clear();
  // A set that is named leaves out the trees of the build beside repro too.
  if (std::erase_if(options.variables,
                    [](const auto& entry) { return entry.first.ends_with("_SRC"); }) != 0) {
    options.variables.emplace("LIBS", Build::load(own_folder()).libs);
  }
  return options;
}

Arguments libraries_with_trees(const FlavourOptions& options) {
  Arguments names;
  for (const Declaration& library : declared_libraries()) {
    if (options.variables.contains(source_variable(library.name))) names.push_back(library.name);
  }
  return names;
}

}  // namespace scifuzz::repro
