#include "report/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "findings/known_faults.h"
#include "io/text.h"
#include "report/evidence.h"
#include "report/markdown.h"
#include "report/markup.h"
#include "report/plot.h"
#include "verdict/log.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>scifuzz campaign</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
svg { width: 35rem; max-width: 100%; font-size: 12px } text { fill: currentColor }
h3 { font-size: 1rem; margin: 1.2rem 0 .2rem } summary { cursor: pointer; overflow-wrap: anywhere }
pre { background: #8881; padding: .7rem; overflow-x: auto; font-size: 13px }
small { opacity: .7; white-space: nowrap } details { margin-left: 1rem }
</style>
<h1>scifuzz campaign</h1>
)";

// Maps the time of day to time spent fuzzing, which leaves out the pauses between runs.
class FuzzingClock {
 public:
  explicit FuzzingClock(const std::vector<HistoryPoint>& history) {
    std::map<std::int64_t, std::int64_t> runs;
    for (const HistoryPoint& point : history) runs[point.run_started] = point.time;
    for (const auto& [start, end] : runs) {
      if (spans_.empty() || start > spans_.back().second) spans_.emplace_back(start, end);
      spans_.back().second = std::max(spans_.back().second, end);
    }
  }

  [[nodiscard]] double at(std::int64_t time) const {
    std::int64_t seconds = 0;
    for (const auto& [start, end] : spans_)
      seconds += std::max<std::int64_t>(std::min(time, end) - start, 0);
    return static_cast<double>(seconds);
  }

 private:
  std::vector<std::pair<std::int64_t, std::int64_t>> spans_;
};

std::string coverage_plot(const std::vector<HistoryPoint>& history, const FuzzingClock& clock) {
  std::map<std::string, Series> by_target;
  for (const HistoryPoint& point : history) {
    auto& points =
        by_target.try_emplace(point.target, Series{point.target, {}}).first->second.points;
    // A resumed run counts up again while it loads the corpus.
    const double so_far = points.empty() ? 0 : points.back().second;
    points.emplace_back(clock.at(point.time), std::max(so_far, static_cast<double>(point.edges)));
  }
  std::vector<Series> series;
  series.reserve(by_target.size());
  for (auto& [target, line] : by_target) series.push_back(std::move(line));
  return plot_over_time("Edges reached", series);
}

std::string findings_plot(std::vector<Finding> findings, const FuzzingClock& clock) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.first_seen < b.first_seen; });
  std::vector<Series> series{
      {"findings", {{0, 0}}}, {"groups", {{0, 0}}}, {"crash groups", {{0, 0}}}};
  std::array<std::set<std::string>, 3> seen;
  const auto note = [&](double time) {
    for (std::size_t line = 0; line < seen.size(); ++line) {
      series[line].points.emplace_back(time, seen[line].size());
    }
  };
  for (const Finding& finding : findings) {
    seen[0].insert(finding.id);
    seen[1].insert(finding.group());
    if (finding.is_repeatable_crash()) seen[2].insert(finding.group());
    note(clock.at(finding.first_seen));
  }
  note(clock.at(std::numeric_limits<std::int64_t>::max()));
  return plot_over_time("Distinct findings", series);
}

std::string finding_details(const Finding& finding, bool is_known) {
  const Result& result = finding.result;
  std::string facts = result.verdict == Verdict::wrong_value
                          ? difference_in(result) + '\n'
                          : fmt::format("public call: {}\n", printable(public_call(result.stack)));
  if (!result.object.empty()) facts += fmt::format("object: {}\n", printable(result.object));
  if (!result.attribute.empty())
    facts += fmt::format("attribute: {}\n", printable(result.attribute));
  for (const auto& [library, version] : finding.library_versions) {
    facts += fmt::format("{} {}\n", library, version);
  }
  const fs::path folder = fs::path("findings") / finding.id;
  facts += fmt::format("repro {}\n\n", replay_arguments(finding, folder / "minimized"));
  return fmt::format(
      "<details><summary>{} <small>{} · seen {}{}</small></summary><pre>{}</pre></details>\n",
      html_text(result.signature), html_text(finding.target), counted(finding.count, "time"),
      finding.flaky ? " · flaky"
      : is_known    ? " · known"
                    : "",
      html_text(facts + format_stack(library_frames(result.stack))));
}

}  // namespace

std::string html_report(const std::vector<Finding>& findings,
                        const std::vector<HistoryPoint>& history, bool mutes) {
  const FuzzingClock clock{history};
  std::string page = fmt::format("{}<p>{}</p>\n{}{}", head, count_findings(findings),
                                 coverage_plot(history, clock), findings_plot(findings, clock));
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    if (index == 0 || findings[index - 1].result.verdict != finding.result.verdict) {
      page += fmt::format("<h2>{}</h2>\n", name_of(finding.result.verdict));
    }
    if (index == 0 || findings[index - 1].group() != finding.group()) {
      page += fmt::format("<h3>{}</h3>\n", html_text(finding.group()));
    }
    page += finding_details(finding, mutes && is_known_fault(finding));
  }
  return page + "</html>\n";
}

}  // namespace scifuzz::repro
