// A library's read_file.c is divided into steps by lines of the form "// step NAME" and
// "// end". A variant keeps some of the steps.
#include <algorithm>
#include <set>

#include "builds/catalogue.h"
#include "io/text.h"
#include "minimize/needed_items.h"
#include "protocol/events.h"
#include "report/evidence.h"
#include "report/program_trial.h"
#include "report/transcript.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

using Steps = std::set<std::string>;

class Template {
 public:
  explicit Template(const std::string& text) {
    std::string step;
    for (const std::string_view line : split_lines(text)) {
      const std::string_view bare = trim(line);
      if (bare.starts_with("// step ")) {
        step = bare.substr(bare.rfind(' ') + 1);
      } else if (bare == "// end") {
        step.clear();
      } else {
        lines_.emplace_back(step, line);
      }
    }
  }

  // The ways to get at the file, of which a variant keeps one.
  [[nodiscard]] Steps sources() const {
    Steps steps;
    for (const auto& [step, line] : lines_) {
      if (step.starts_with("from-")) steps.insert(step);
    }
    return steps;
  }

  [[nodiscard]] Steps steps_mentioning(const std::string& word) const {
    Steps steps;
    for (const auto& [step, line] : lines_) {
      if (!step.empty() && !step.starts_with("from-") && contains(line, word)) steps.insert(step);
    }
    return steps;
  }

  // A step named a/b lies within step a, and brings it along.
  [[nodiscard]] std::string variant(const Steps& steps) const {
    std::string text;
    for (const auto& entry : lines_) {
      const std::string& step = entry.first;
      const bool kept =
          step.empty() || std::any_of(steps.begin(), steps.end(), [&](const auto& kept_step) {
            return kept_step == step || kept_step.starts_with(step + '/');
          });
      if (kept && !(entry.second.empty() && text.ends_with("\n\n"))) text += entry.second + '\n';
    }
    return text;
  }

 private:
  std::vector<std::pair<std::string, std::string>> lines_;
};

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
  const bool takes_recipes = format_of(finding.target).takes_recipes;
  const fs::path folder = library_and_its_needs(library->name).at(0)->folder;
  fs::path pattern = folder / (finding.target + ".c");
  if (!fs::exists(pattern)) pattern = folder / (takes_recipes ? "round_trip.c" : "read_file.c");
  if (!fs::exists(pattern)) return {};
  ProgramTrial trial{build, *library, finding, input};
  if (takes_recipes) {
    const std::string source = program_from_transcript(
        with_its_includes(pattern, folder.parent_path()), finding.result.transcript);
    if (finding.result.transcript.empty() || !trial.shows_fault(source)) return {};
    return trial.describe(source);
  }
  const Template program{read_text(pattern)};

  const std::string call = public_call(finding.result.stack);
  const Steps every_step = program.steps_mentioning("");
  for (const Steps& tried :
       {call.empty() ? Steps{} : program.steps_mentioning(call + '('), every_step}) {
    for (const std::string& source : program.sources()) {
      const auto with = [&](const std::vector<bool>& kept) {
        Steps steps{source};
        auto is_kept = kept.begin();
        for (const std::string& step : tried) {
          if (*is_kept++) steps.insert(step);
        }
        return program.variant(steps);
      };
      const auto shows_fault = [&](const std::vector<bool>& kept) {
        return trial.shows_fault(with(kept));
      };
      if (!shows_fault(std::vector(tried.size(), true))) continue;
      const std::string shortest = with(needed_items(tried.size(), shows_fault));
      // One that fails on a sound file as well could never show that the bug is fixed.
      if (mended.empty() || trial.passes_on(shortest, mended)) return trial.describe(shortest);
    }
  }
  return {};
}

}  // namespace scifuzz::repro
