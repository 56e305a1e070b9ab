// Says for each published fix of a library whether, and when, each campaign found its bug.
// Usage: bench_known_bugs LIBRARY CAMPAIGN...
#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "explain/owner.h"
#include "findings/bugs.h"
#include "findings/finding_store.h"
#include "findings/history.h"
#include "findings/layout.h"
#include "findings/published.h"
#include "report/table.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

struct Trial {
  std::vector<Finding> findings;
  std::int64_t started = 0;
};

// A baseline is of no library's family, so its findings are said to be its own.
void attribute(Finding& finding, const Library& library) {
  const Frame* frame = faulting_frame(finding.result.stack);
  if (!format_of(finding.target).library.empty() || frame == nullptr ||
      !lies_in(frame->location, library.name))
    return;
  if (!finding.diagnosis) finding.diagnosis.emplace();
  finding.diagnosis->owner = library.name;
}

Trial read_run(const Layout& layout, const Library& library) {
  layout.require_campaign();
  FindingStore store{layout.findings()};
  store.synchronize();
  const std::vector<HistoryPoint> history = read_history(layout.history());
  if (history.empty()) throw std::runtime_error(layout.root.string() + " has no history");
  Trial run{store.all(), std::ranges::min(history, {}, &HistoryPoint::run_started).run_started};
  for (Finding& finding : run.findings) attribute(finding, library);
  return run;
}

// It faults where the bug's source says, or in a function that the fix changes; or it breaks the
// bug's rule, whose check belongs there. Where the source gives no stack, the changed function may
// also be any that should check, or a near caller.
bool is_at_its_fix(const PublishedBug& bug, const Finding& finding) {
  constexpr std::size_t near_frames = 7;
  const Frame* frame = faulting_frame(finding.result.stack);
  const auto is_changed = [&](const std::string& function) {
    return std::ranges::count(bug.mended_at, function) != 0;
  };
  const bool is_of_its_kind =
      bug.faults.empty() ? is_fatal(finding.result.verdict)
                         : std::ranges::count(bug.faults, kind_of_fault(finding.result)) != 0;
  if (!is_of_its_kind || frame == nullptr || !fits_the_versions(bug, finding)) return false;
  const Stack& stack = finding.result.stack;
  const std::span near{stack.data(), std::min(stack.size(), near_frames)};
  const Cause cause = finding.diagnosis ? finding.diagnosis->cause : Cause{};
  const bool breaks_its_rule = !cause.empty() && !bug.rule.empty() && cause[0].rule == bug.rule;
  return faults_alike(bug, finding.result) || is_changed(frame->function) ||
         (breaks_its_rule && is_changed(place_of_check(finding))) ||
         (bug.functions.empty() && (is_changed(place_of_check(finding)) ||
                                    std::ranges::any_of(near, is_changed, &Frame::function)));
}

const Finding* first_match(const Trial& run, const std::string& library,
                           const std::function<bool(const Finding&)>& matches) {
  const Finding* first = nullptr;
  for (const Finding& finding : run.findings) {
    if (finding.flaky || owner_of(finding) != library || !matches(finding)) continue;
    if (first == nullptr || finding.first_seen < first->first_seen) first = &finding;
  }
  return first;
}

// Empty for one that counts.
std::string reason_to_leave_out(const PublishedBug& bug) {
  if (!bug.left_out.empty()) return bug.left_out;
  if (bug.mended_at.empty()) return "no fix is published";
  if (bug.faults == Arguments{"assertion"}) return "only a build with assertions shows it";
  return bug.faults == Arguments{"undefined"} ? "only UBSan shows it" : "";
}

void print_table(const std::string& library, const std::vector<Trial>& runs) {
  std::vector<Row> rows{{"fix", "in"}};
  for (std::size_t run = 1; run <= runs.size(); ++run)
    rows[0].push_back(fmt::format("run {}", run));
  std::string left_out;
  std::vector<std::pair<int, int>> totals(runs.size());
  for (const PublishedBug& bug : published_bugs(library)) {
    if (const std::string reason = reason_to_leave_out(bug); !reason.empty()) {
      left_out += fmt::format("Left out: {}: {}\n", bug.ids.at(0), reason);
      continue;
    }
    Row& row = rows.emplace_back(Row{bug.ids.at(0), bug.mended_at[0]});
    for (std::size_t run = 0; run < runs.size(); ++run) {
      const Finding* probable = first_match(runs[run], library, std::bind_front(is_probably, bug));
      const Finding* found =
          probable ? probable
                   : first_match(runs[run], library, std::bind_front(is_at_its_fix, bug));
      row.push_back(found ? fmt::format("{} s{} {}", found->first_seen - runs[run].started,
                                        probable ? "" : "?", found->id)
                          : "-");
      if (found != nullptr) ++(probable ? totals[run].first : totals[run].second);
    }
  }
  fmt::print("{}{}", format_table(rows), left_out);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    fmt::print("Run {}: {} of {} fixes, and {} more (?) by one sign alone.\n", run + 1,
               totals[run].first, rows.size() - 1, totals[run].second);
  }
}

}  // namespace
}  // namespace scifuzz::repro

int main(int argc, char** argv) try {
  using namespace scifuzz::repro;
  if (argc < 3) throw std::runtime_error("usage: bench_known_bugs LIBRARY CAMPAIGN...");
  const Build build = Build::load(fs::canonical("/proc/self/exe").parent_path());
  const Library* library = build.library(argv[1]);
  if (library == nullptr) throw std::runtime_error(std::string("there is no library ") + argv[1]);
  std::vector<Trial> runs;
  for (int index = 2; index < argc; ++index)
    runs.push_back(read_run(Layout{argv[index]}, *library));
  print_table(argv[1], runs);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
