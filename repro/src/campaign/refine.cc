#include "campaign/refine.h"

#include "builds/catalogue.h"
#include "minimize/minimize.h"
#include "minimize/reducer.h"
#include "process/interrupt.h"
#include "report/evidence.h"
#include "report/markdown.h"
#include "validate/validation.h"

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

// The file that its cause was found in has less other damage to undo.
void start_from_the_explained(Fault& fault, const fs::path& folder, Executor& executor) {
  if (!fs::exists(folder / "explained") || fault.input != read_file(folder / "original")) return;
  Fault plainer = fault;
  plainer.input = read_file(folder / "explained");
  if (plainer.input != fault.input && plainer.reproduce(executor) &&
      plainer.result.signature == fault.result.signature &&
      plainer.result.allocation_limit >= fault.result.allocation_limit)
    fault = std::move(plainer);
}

bool breaks_just(const Validation& found, const std::string& guilty,
                 const std::set<std::string_view>& allowed) {
  const auto is_new = [&](const Breach& one) { return !allowed.contains(one.rule->id); };
  const auto is_guilty = [&](const Breach& one) { return one.rule->id == guilty; };
  return std::none_of(found.breaches.begin(), found.breaches.end(), is_new) &&
         (guilty.empty() ? found.unchecked.empty()
                         : std::any_of(found.breaches.begin(), found.breaches.end(), is_guilty));
}

// The minimized file should fail for the cause that its report names, and break no further rule: a
// check for that one would pass for a fix. This also spares a replay of most candidates.
std::function<bool(Bytes)> keeps_the_cause(const Finding& finding, Bytes start) {
  const Diagnosis diagnosis = finding.diagnosis.value_or(Diagnosis{});
  const TargetFormat& format = format_of(finding.target);
  const std::string guilty = diagnosis.cause.empty() ? "" : diagnosis.cause[0].rule;
  const std::set<std::string_view> broken = rules_broken(format.map, start);
  const bool keeps_rules =
      broken.contains(guilty) || (diagnosis.is_of_a_valid_file && !format.rules.empty());
  // Another wrong value would ask for another amount of memory, and may fail otherwise with that.
  const bool needs_a_limit = finding.result.allocation_limit < finding.limits.memory;
  const bool keeps_values =
      (!keeps_rules || needs_a_limit) && has_cause(format.map(start), start, diagnosis.cause);
  return [=, &format, cause = keeps_values ? diagnosis.cause : Cause{}](Bytes file) {
    return (!keeps_rules || breaks_just(validate(file, format), guilty, broken)) &&
           (cause.empty() || has_cause(format.map(file), file, cause));
  };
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
  start_from_the_explained(fault, store.folder_of(finding.id), executors[0]);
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
