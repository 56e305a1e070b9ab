// CFITSIO's part of `repro audit`.
#include "cfitsio/reader.h"
#include "formats/fits/map.h"
#include "formats/fits/rules.h"
#include "runtime/audit_report.h"
#include "runtime/tool.h"

namespace scifuzz {
namespace {

using fits::operator""_rule;

void survey(const Surveyed& surveyed, AuditReport& report) {
  const fits::Checked checked = fits::check_file(surveyed.file, surveyed.on_progress);
  report.count_as_checksummed(checked.checksummed);
  const auto sign_of = [&](const Breach& breach) {
    return broken_rule(surveyed.file, breach, "HDU " + std::to_string(breach.subject));
  };
  for (const Breach& breach : first_errors(checked.map)) {
    Sign sign = sign_of(breach);
    if (breach.rule == &"data.within_file"_rule || breach.rule == &"header.end"_rule)
      sign = {Sign::Weight::damage, "cut short", "cut short within " + sign.object, sign.object};
    report.add(sign);
  }
  // Writers break these too, but so do a lost block and a cut.
  for (const Breach& breach : checked.map.breaches) {
    if (!breach.rule->is_an_error()) report.lack("dialect", "", sign_of(breach).cause);
  }
  if (!checked.map.unchecked.empty()) report.add(not_checked(checked.map.unchecked));
  if (const std::uint64_t bytes = surveyed.holes.bytes_in({0, surveyed.file.size()}); bytes != 0)
    report.add(values_in_holes("the file", bytes));
}

}  // namespace

void initialize_tool() {}

Outcome run_tool(const RunRequest& job) {
  emit_event(Event::library, {"CFITSIO"});
  AuditReport report;
  const MappedFile image{job.path};
  survey(report.surveyed(image, job.path), report);
  if (!report.is_clean()) return {};
  if (!cfitsio::walk(job.path, archive_budget, &report).opened)
    report.lack("not read", "", "CFITSIO refuses it (" + last_reason() + ')');
  report.read_through(job.path);
  return {};
}

}  // namespace scifuzz
