#include <algorithm>
#include <map>

#include "builds/catalogue.h"
#include "io/pattern.h"
#include "io/text.h"
#include "minimize/needed_items.h"
#include "protocol/events.h"
#include "report/evidence.h"
#include "report/program_trial.h"
#include "report/recorded_program.h"
#include "report/transcript.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

using Choice = RecordedProgram::Choice;

// After this, a program keeps calls that it may not need.
constexpr std::chrono::seconds shortening_time{20};

// Cuts a record down to the calls that a fault needs.
class Search {
 public:
  Search(ProgramTrial& trial, RecordedProgram program, const Finding& finding)
      : trial_(trial), program_(std::move(program)), given_(program_.statements().size()) {
    const std::vector<Statement>& statements = program_.statements();
    const auto last = std::find_if(statements.rbegin(), statements.rend(), [](const auto& each) {
      return each.kind == Statement::call && !each.name.empty();
    });
    if (last == statements.rend()) return;
    const Verdict verdict = finding.result.verdict;
    // These faults show only after the call that has them.
    if (verdict == Verdict::leak || verdict == Verdict::wrong_value || finding.needs_valgrind()) {
      // Without the calls that release it, anything would leak.
      if (verdict == Verdict::leak) given_ = program_.releases();
      Choice scope = program_.with_their_past(program_.calls_of(public_call(finding.result.stack)));
      std::transform(scope.begin(), scope.end(), given_.begin(), scope.begin(), std::logical_or{});
      scopes_ = {scope};
    } else {
      given_ = program_.just(static_cast<std::size_t>(statements.rend() - last - 1));
      scopes_ = {given_, program_.with_their_past(given_)};
    }
    scopes_.emplace_back(statements.size(), true);
  }

  std::optional<std::string> shortest() {
    Choice tried;
    for (const Choice& wish : scopes_) {
      const Choice scope = program_.completed(wish);
      if (std::exchange(tried, scope) == scope) continue;
      if (std::optional<std::string> source = shortest_within(scope)) return source;
    }
    return {};
  }

 private:
  std::optional<std::string> shortest_within(const Choice& scope) {
    std::vector<std::size_t> spare;
    for (std::size_t index = 0; index < scope.size(); ++index) {
      if (scope[index] && !given_[index] && program_.statements()[index].kind == Statement::call)
        spare.push_back(index);
    }
    const auto with = [&](const std::vector<bool>& kept) {
      Choice calls = given_;
      for (std::size_t index = 0; index < spare.size(); ++index) calls[spare[index]] = kept[index];
      return program_.completed(calls);
    };
    const std::string switchable = program_.switchable_source(scope);
    std::map<std::string, bool> known;
    const auto shows_fault = [&](const std::vector<bool>& kept) {
      const auto [entry, is_new] = known.try_emplace(program_.switches(scope, with(kept)) + '.');
      if (is_new) entry->second = trial_.shows_fault(switchable, entry->first);
      return entry->second;
    };
    if (!spare.empty() && !shows_fault(std::vector(spare.size(), true))) return {};
    const std::string source = program_.source(
        with(needed_items(spare.size(), shows_fault, Clock::now() + shortening_time)));
    return trial_.shows_fault(source) ? std::optional{source} : std::nullopt;
  }

  ProgramTrial& trial_;
  RecordedProgram program_;
  Choice given_;                // calls that are never left out
  std::vector<Choice> scopes_;  // to look in, from the smallest
};

std::optional<std::string> program_of_a_recipe(ProgramTrial& trial, const Finding& finding,
                                               const fs::path& folder) {
  fs::path frame = folder / (finding.target + ".c");
  if (!fs::exists(frame)) frame = folder / "round_trip.c";
  if (!fs::exists(frame) || finding.result.transcript.empty()) return {};
  const std::string source = program_from_transcript(with_its_includes(frame, folder.parent_path()),
                                                     finding.result.transcript);
  return trial.shows_fault(source) ? std::optional{source} : std::nullopt;
}

std::optional<std::string> program_of_a_file(ProgramTrial& trial, const Finding& finding,
                                             Bytes mended) {
  const auto from_calls_of = [&](const std::string& target) {
    return Search{trial, RecordedProgram{trial.record(target)}, finding}.shortest();
  };
  std::optional<std::string> source = from_calls_of(finding.target);
  // The library's own programs do much in callbacks, which are not recorded.
  if (const TargetFormat& format = format_of(finding.target); !source && format.runs_programs)
    source = from_calls_of(target_of_format(std::string(format.name)).target);
  // One that shows it on a sound file as well may be misusing the library. But where the target has
  // taken the file apart itself, the program holds the parts.
  static const Pattern reading{R"(\(path[,)]|[ (]path, )"};
  const bool is_suspect = source && !mended.empty() && reading.find_in(*source) &&
                          trial.shows_fault_on(*source, mended);
  return is_suspect ? std::nullopt : source;
}

}  // namespace

std::string difference_in(const Result& result) {
  std::string text =
      result.report.substr(0, result.report.rfind('\n', result.report.find("Sanitizer:DEADLY")));
  // A report shows that stack by itself.
  if (const std::size_t stack = text.find(failed_call_marker); stack != std::string::npos)
    text.erase(stack, std::min(text.find("\n\n", stack), text.size()) + 2 - stack);
  return text;
}

std::string public_call(const Stack& stack) {
  const Stack frames = frames_of_the_inner_call(stack);
  return frames.empty() ? "" : frames.back().function;
}

std::optional<StandaloneProgram> find_standalone_program(const Build& build, const Finding& finding,
                                                         Bytes input, Bytes mended) {
  const Library* library = build.library(format_of(finding.target).library);
  if (library == nullptr) return {};
  ProgramTrial trial{build, *library, finding, input};
  const std::optional<std::string> source =
      format_of(finding.target).takes_recipes
          ? program_of_a_recipe(trial, finding, library_and_its_needs(library->name).at(0)->folder)
          : program_of_a_file(trial, finding, mended);
  return source ? std::optional{trial.describe(*source)} : std::nullopt;
}

}  // namespace scifuzz::repro
