#include <algorithm>

#include "builds/catalogue.h"
#include "compare/descriptions.h"
#include "compare/views.h"
#include "exec/executor.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

// A file may be of two formats, one built on the other. Only one of them names its arrays' axes.
std::string reading_of(Executor& executor, const std::string& verb, const std::string& target,
                       Bytes file, std::string_view output) {
  Arguments targets = formats_of(file);
  if (std::count(targets.begin(), targets.end(), target) == 0) targets = {target};
  std::string reading;
  for (const std::string& candidate : targets) {
    if (!has_tool_for(candidate, verb)) continue;
    const Result result = run_tool(executor, format_of(candidate).library, verb, file);
    reading = result.verdict == Verdict::ok && result.counts.failed == 0 ? result.output : "";
    if (contains(reading, R"("axes")") == contains(output, R"("axes")")) break;
  }
  return reading;
}

}  // namespace

std::string difference_from_library(Executor& executor, const std::string& target, Bytes file,
                                    std::string_view output) {
  const bool describes = is_description(output);
  if (!describes && !is_view(output)) return {};
  const std::string expected =
      reading_of(executor, describes ? "describe" : "view", target, file, output);
  if (expected.empty()) return {};
  if (describes) {
    const Judgement judgement = judge_description(expected, output);
    return judgement.state == Judgement::State::wrong ? printable(judgement.text()) : "";
  }
  const std::vector<Difference> differences = compare_views(expected, output);
  if (differences.empty() || error_in(expected)) return {};
  const Difference& first = differences[0];
  return printable(fmt::format("{}: {}: {}, and should be {}", first.place(), first.kind,
                               first.found, first.expected));
}

}  // namespace scifuzz::repro
