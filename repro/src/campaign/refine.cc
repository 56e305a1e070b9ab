#include "campaign/refine.h"

#include "builds/catalogue.h"
#include "minimize/minimize.h"
#include "minimize/reducer.h"
#include "process/interrupt.h"
#include "report/evidence.h"
#include "report/markdown.h"

namespace scifuzz::repro {
namespace {

void save(FindingStore& store, const Finding& finding, Bytes input) {
  store.update(finding.id, [&](Finding& stored) {
    const fs::path folder = store.folder_of(finding.id);
    // Another process may have got further meanwhile. A finished result beats a smaller one.
    const auto rank = [](const Finding& one, Bytes file) {
      return std::tuple{!one.minimized, !one.evidence, count_non_zero(file)};
    };
    if (rank(stored, read_file(folder / "minimized")) < rank(finding, input)) return;
    stored.result = finding.result;
    stored.minimized = finding.minimized;
    stored.evidence = finding.evidence;
    write_file(folder / "minimized", input);
    if (stored.evidence && stored.evidence->program)
      write_file(folder / "show.c", stored.evidence->program->source);
    write_file(folder / "report.md", markdown_report(stored, input));
  });
}

// The minimized file should fail for the cause that its report names. That also spares a replay of
// each candidate in which the way to the cause is cut.
std::function<bool(Bytes)> keeps_the_cause(const Finding& finding, Bytes start) {
  const Cause cause = finding.diagnosis ? finding.diagnosis->cause : Cause{};
  auto keeps = [cause, mapper = format_of(finding.target).map](Bytes file) {
    return has_cause(mapper(file), file, cause);
  };
  if (!cause.empty() && keeps(start)) return keeps;
  return [](Bytes) { return true; };
}

}  // namespace

Refined refine_finding(FindingStore& store, Finding finding, std::span<Executor> executors,
                       Seconds time) {
  Fault fault{finding.target, read_file(store.folder_of(finding.id) / "minimized"), finding.result,
              finding.limits};
  if (!fault.reproduce(executors[0])) return Refined::not_shown;
  store.migrate(finding.id, fault.result);
  const std::optional<Finding> current = store.reread(finding.id);
  if (!current || current->result.signature != fault.result.signature) return Refined::not_shown;
  finding.result.signature = fault.result.signature;
  // A hang has been confirmed under the whole limit, and was not waited out again.
  const bool hangs = finding.result.verdict == Verdict::timeout;
  if (hangs) fault.result = finding.result;
  Buffer best = fault.input;
  try {
    const auto keep = [&](Bytes better) { best.assign(better.begin(), better.end()); };
    const Minimized failure =
        minimize(fault, executors, {time, keep, keeps_the_cause(finding, best)});
    finding.result = failure.result;
    const fs::path mended = store.folder_of(finding.id) / "mended";
    finding.evidence = {run_stock_tool(finding, failure.input),
                        find_standalone_program(executors[0].build(), finding, failure.input,
                                                fs::exists(mended) ? read_file(mended) : Buffer{})};
    finding.minimized = failure.is_minimal;
    save(store, finding, failure.input);
    return finding.minimized ? Refined::finished : Refined::out_of_time;
  } catch (const Interrupted&) {
    // What is left of a hang has not been seen to last for the whole limit.
    finding.evidence.reset();
    if (!hangs && !finding.minimized) save(store, finding, best);
    throw;
  }
}

}  // namespace scifuzz::repro
