#include "audit/auditor.h"

#include "audit/recognize.h"
#include "io/error.h"

namespace scifuzz::repro {
namespace {

// A new process costs more than a small file, so those share one for as long as they are intact.
constexpr std::uint64_t largest_shared = mebibyte;

template <typename Item>
void list(AuditRow& row, std::vector<Item>& items, Item item) {
  if (items.size() < AuditRow::most_listed) return items.push_back(std::move(item));
  ++row.unlisted;
}

// A sound file can do any of this to a library, so none of it is called damage.
AuditRow::Remark unfinished(const Result& result, const std::string& library,
                            const Limits& limits) {
  const std::string& object = result.object;
  const std::string place = object.empty() ? "" : " at " + object;
  if (result.verdict == Verdict::timeout)
    return {"time", object,
            fmt::format("{} made no progress for {:g} s{}; see --timeout", library,
                        limits.time.count(), place)};
  if (result.verdict == Verdict::out_of_memory)
    return {"memory", object,
            fmt::format("{} needs more than {} MiB{}; see --memory", library,
                        limits.memory / mebibyte, place)};
  return {"library's fault", object,
          fmt::format("{} crashes{}, so it may be damaged or sound", library, place)};
}

}  // namespace

Auditor::Auditor(const Build& build, const std::set<fs::path>& folders, const Limits& limits)
    : executor_(build),
      execution_{.target = {},
                 .limits = limits,
                 .request = {.verb = "audit",
                             .prefix = build.is_installed() ? build.libs : "",
                             .folders = {folders.begin(), folders.end()},
                             .stays = true}} {}

AuditRow Auditor::audit(const Inventory::Entry& entry) {
  AuditRow row{entry.path, entry.size};
  if (entry.obstacle) row.lacks.push_back(*entry.obstacle);
  const TargetFormat* format = entry.obstacle ? nullptr : recognize(row);
  if (format == nullptr) return row;
  execution_.request.format = row.format = format->name;
  execution_.request.path = fs::absolute(row.file);
  execution_.target.clear();
  // A library that builds on the format's own can say more.
  for (const Declaration& library : declared_libraries()) {
    if (library.has_tool_for("audit") && executor_.build().library(library.name) != nullptr &&
        (format->rules_cover_values
             ? execution_.target.empty()
             : library.name == format->library || library.needs == format->library))
      execution_.target = library.name;
  }
  if (execution_.target.empty()) {
    row.lacks.push_back(
        {"missing library", "", "these libraries do not include " + format->library});
    return row;
  }
  if (must_restart_ || entry.size > largest_shared) executor_.restart();
  AuditRow result = ask(row);
  // An earlier file may be to blame.
  if (result.state() != AuditRow::State::intact && executor_.restart()) result = ask(row);
  bytes_done = 0;
  return result;
}

AuditRow Auditor::ask(AuditRow row) {
  std::vector<AuditRow::Remark> structures;
  must_restart_ = false;
  execution_.on_event = [&](const Event& event) {
    const std::array<std::string, 4>& fields = event.fields;
    const AuditRow::Remark remark{fields[0], fields[1], fields[2]};
    if (event.kind == Event::damage) list(row, row.faults, remark);
    if (event.kind == Event::damage && !fields[3].empty()) row.remedy = fields[3];
    if (event.kind == Event::structure) list(row, structures, remark);
    if (event.kind == Event::lack) list(row, row.lacks, remark);
    if (event.kind == Event::note) list(row, row.notes, fields[0]);
    if (event.kind == Event::readable) list(row, row.readable, fields[0]);
    if (event.kind == Event::format) row.format = fields[0];
    if (event.kind == Event::library) library_ = fields[0];
    if (event.kind == Event::links) row.needs_other_files = true;
    if (event.kind == Event::spent) must_restart_ = true;
    if (event.kind != Event::progress && event.kind != Event::totals) return;
    row.data_bytes = std::strtoull(fields[0].c_str(), nullptr, 10);
    row.checksummed_bytes =
        std::min<std::uint64_t>(std::strtoull(fields[1].c_str(), nullptr, 10), row.data_bytes);
    bytes_done = std::min(row.data_bytes, row.size);
  };
  const Result result = executor_.run(execution_);
  row.faults.insert(row.faults.end(), structures.begin(), structures.end());
  if (!result.ran_to_its_end) row.lacks.push_back(unfinished(result, library_, execution_.limits));
  must_restart_ = must_restart_ || row.state() != AuditRow::State::intact;
  return row;
}

}  // namespace scifuzz::repro
