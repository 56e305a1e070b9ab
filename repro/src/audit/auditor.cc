#include "audit/auditor.h"

#include <fmt/format.h>

#include "audit/recognize.h"
#include "io/text.h"
#include "protocol/audit.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {
namespace {

// A new process costs more than a small file, so those share one for as long as they are intact.
constexpr std::uint64_t largest_shared = mebibyte;
constexpr std::size_t most_files_shared = 500;

// Fills a row from the lines of protocol/audit.h.
class Listener {
 public:
  explicit Listener(AuditRow& row) : row_(row) {}

  void take(std::string_view text) {
    pending_ += text;
    const std::size_t whole = pending_.rfind('\n') + 1;
    for (const std::string_view line : split_lines(std::string_view{pending_}.substr(0, whole)))
      take_line(split(line, '\t'));
    pending_.erase(0, whole);
  }

  void finish() { row_.faults.insert(row_.faults.end(), structures_.begin(), structures_.end()); }

  std::string library = "the library";
  bool is_spent = false;

 private:
  template <typename Item>
  void list(std::vector<Item>& items, Item item) {
    if (items.size() < AuditRow::most_listed) return items.push_back(std::move(item));
    ++row_.unlisted;
  }

  void take_line(Arguments fields) {
    fields.resize(5);
    const std::string& first = fields[0];
    if (first == audit_line::damage) list(row_.faults, {fields[1], fields[2], fields[3]});
    if (first == audit_line::damage && !fields[4].empty()) row_.remedy = fields[4];
    if (first == audit_line::structure) list(structures_, {fields[1], fields[2], fields[3]});
    if (first == audit_line::lack) list(row_.lacks, {fields[1], fields[2], fields[3]});
    if (first == audit_line::readable) list(row_.readable, fields[1]);
    if (first == audit_line::format) row_.format = fields[1];
    if (first == audit_line::library) library = fields[1];
    if (first == audit_line::links) row_.needs_other_files = true;
    if (first == audit_line::spent) is_spent = true;
    if (first != audit_line::progress) return;
    row_.data_bytes = std::strtoull(fields[1].c_str(), nullptr, 10);
    row_.checksummed_bytes =
        std::min<std::uint64_t>(std::strtoull(fields[2].c_str(), nullptr, 10), row_.data_bytes);
  }

  AuditRow& row_;
  std::vector<AuditRow::Remark> structures_;
  std::string pending_;
};

// A sound file can do any of this to a library, so none of it is called damage.
AuditRow::Remark unfinished(const Run& run, const std::string& library, const std::string& object,
                            const Limits& limits) {
  const std::string place = object.empty() ? "" : " at " + object;
  if (run.ending == Ending::out_of_time)
    return {"time", object,
            fmt::format("{} made no progress for {:g} s{}; see --timeout", library,
                        limits.time.count(), place)};
  if (run.ending == Ending::out_of_memory)
    return {"memory", object,
            fmt::format("{} needs more than {} MiB{}; see --memory", library,
                        limits.memory / mebibyte, place)};
  return {"library's fault", object,
          fmt::format("{} crashes{}, so it may be damaged or sound", library, place)};
}

}  // namespace

// A library that builds on the format's own can say more.
Auditor::Lane* Auditor::lane_for(const TargetFormat& format) {
  const Declaration* chosen = nullptr;
  for (const Declaration& library : declared_libraries()) {
    if (setup_.tools.contains(library.name) &&
        (library.name == format.library || library.needs == format.library))
      chosen = &library;
  }
  if (chosen == nullptr) return nullptr;
  std::unique_ptr<Lane>& lane = lanes_[chosen->name];
  if (lane) return lane.get();
  Environment environment = sanitizer_environment(setup_.limits.memory);
  environment["ASAN_OPTIONS"] += ":malloc_context_size=0:detect_leaks=0";
  lane.reset(new Lane{Worker{setup_.tools.at(chosen->name), environment}});
  return lane.get();
}

AuditRow Auditor::audit(const Inventory::Entry& entry) {
  AuditRow row{entry.path, entry.size};
  if (entry.obstacle) row.lacks.push_back(*entry.obstacle);
  const TargetFormat* format = entry.obstacle ? nullptr : recognize(row);
  if (format == nullptr) return row;
  row.format = format->name;
  Lane* lane = lane_for(*format);
  if (lane == nullptr) {
    row.lacks.push_back(
        {"missing library", "", "these libraries do not include " + format->library});
    return row;
  }
  if (entry.size > largest_shared) lane->child.reset();
  AuditRow result = ask(*lane, row);
  // An earlier file may be to blame.
  if (result.state() != AuditRow::State::intact && lane->files > 1) result = ask(*lane, row);
  bytes_done = 0;
  return result;
}

AuditRow Auditor::ask(Lane& lane, AuditRow row) {
  std::string request;
  if (!lane.child) {
    lane.child.emplace(lane.worker, Arguments{"audit"}, true);
    lane.files = 0;
    request = setup_.prefix + '\0';
    for (const fs::path& folder : setup_.folders) request += folder.string() + '\0';
    request += '\0';
  }
  ++lane.files;
  request += row.format + '\0' + fs::absolute(row.file).string() + '\0';
  Listener listener{row};
  const Conversation::Turn turn = lane.child->ask(
      request, {std::string(audit_line::end_of_report)},
      [&](std::string_view text) {
        listener.take(text);
        bytes_done = std::min(row.data_bytes, row.size);
      },
      setup_.limits);
  listener.finish();
  if (!turn.answer)
    row.lacks.push_back(unfinished(turn.run, listener.library, text_of(lane.child->status().object),
                                   setup_.limits));
  if (listener.is_spent || row.state() != AuditRow::State::intact ||
      lane.files == most_files_shared)
    lane.child.reset();
  return row;
}

}  // namespace scifuzz::repro
