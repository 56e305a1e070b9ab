#include "report/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "report/bug_table.h"
#include "report/campaign_page.h"
#include "report/html_bugs.h"
#include "report/page.h"
#include "report/plot.h"

namespace scifuzz::repro {
namespace {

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

}  // namespace

std::string html_report(const std::vector<Bug>& bugs, const std::vector<HistoryPoint>& history,
                        bool mutes) {
  const FuzzingClock clock{history};
  std::vector<Finding> findings;
  for (const Bug& bug : bugs)
    findings.insert(findings.end(), bug.findings.begin(), bug.findings.end());
  return html_page(
      "campaign", campaign_style,
      fmt::format("<h1>scifuzz campaign</h1>\n<p>{} {}</p>\n{}<h2>Progress</h2>\n{}{}{}",
                  count_findings(findings), count_bugs(bugs),
                  bugs.empty() ? "" : html_bugs(bugs, mutes), coverage_plot(history, clock),
                  findings_plot(findings, clock), campaign_script));
}

}  // namespace scifuzz::repro
