#include "conform/expected_failures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/error.h"
#include "io/output.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

struct Line {
  std::string text;
  std::string feature = {};
  std::string state = {};
  std::string rest = {};
};

std::vector<Line> lines_of(const fs::path& list) {
  const std::string text = replace_all(read_text(list), "\ufeff", "");
  std::vector<Line> lines;
  for (const std::string_view whole : split_lines(text)) {
    Line& line = lines.emplace_back(Line{std::string(whole)});
    std::istringstream{line.text.substr(0, line.text.find('#'))} >> line.feature >> line.state >>
        line.rest;
  }
  return lines;
}

}  // namespace

ExpectedFailures::ExpectedFailures(const fs::path& list, const Arguments& known) {
  std::size_t number = 0;
  for (const Line& line : lines_of(list)) {
    ++number;
    if (line.feature.empty()) continue;
    if (std::count(known.begin(), known.end(), line.feature) == 0)
      fail("{}, line {}: there is no feature '{}'", list.string(), number, line.feature);
    const std::span failures = std::span{mark_names}.subspan(1);
    if (!line.rest.empty() ||
        (!line.state.empty() && std::count(failures.begin(), failures.end(), line.state) == 0)) {
      fail("{}, line {}: after the feature comes one of {}, or a comment after #", list.string(),
           number, fmt::join(failures, ", "));
    }
    states_[line.feature] = line.state;
  }
}

std::string ExpectedFailures::surprise(const std::string& feature, const Score& score) const {
  const auto listed = states_.find(feature);
  if (listed == states_.end())
    return score.passes() ? "" : "it is not listed as an expected failure";
  if (score.passes()) return "it is mended: take it off the list";
  return listed->second.empty() || listed->second == name_of(score.mark)
             ? ""
             : "it is listed as " + listed->second;
}

void ExpectedFailures::update(const fs::path& list, const std::map<std::string, Score>& results) {
  std::map<std::string, Score> unlisted = results;
  std::string text;
  for (const Line& line : fs::exists(list) ? lines_of(list) : std::vector<Line>{}) {
    const auto result = results.find(line.feature);
    const bool holds = result == results.end() ||
                       (!result->second.passes() &&
                        (line.state.empty() || line.state == name_of(result->second.mark)));
    if (!holds) continue;
    text += line.text + '\n';
    unlisted.erase(line.feature);
  }
  for (const auto& [feature, score] : unlisted) {
    if (!score.passes()) text += fmt::format("{} {}\n", feature, name_of(score.mark));
  }
  Output{list, Output::Kind::other, true}.write(text);
}

}  // namespace scifuzz::repro
