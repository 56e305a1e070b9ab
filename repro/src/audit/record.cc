#include "audit/record.h"

#include "io/error.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;
constexpr Seconds between_savings{2};

}  // namespace

AuditRecord::AuditRecord(const fs::path& path, std::string libraries, Reuse reuse)
    : database_(path), libraries_(std::move(libraries)), reuse_(reuse) {
  database_.run("BEGIN");
  const int version = std::stoi(database_.run("PRAGMA user_version")[0][0]);
  if (version > format_version)
    fail("{} has format version {}, and this scifuzz reads up to {}: upgrade it", path.string(),
         version, format_version);
  if (version == 0) {
    if (!database_.run("SELECT 1 FROM sqlite_master").empty())
      fail("{} is another program's database", path.string());
    database_.run("CREATE TABLE runs (number INTEGER PRIMARY KEY, finished)");
    database_.run(
        "CREATE TABLE rows (path PRIMARY KEY, stamp, libraries, run, json) WITHOUT ROWID");
    database_.run(fmt::format("PRAGMA user_version = {}", format_version));
  }
  const Database::Rows last =
      database_.run("SELECT number, finished FROM runs ORDER BY number DESC LIMIT 1");
  resumes_ = reuse != Reuse::nothing && !last.empty() && last[0][1] == "0";
  run_ = (last.empty() ? 0 : std::stoll(last[0][0])) + (resumes_ ? 0 : 1);
  database_.run("INSERT OR IGNORE INTO runs VALUES (?, 0)", {run_});
}

std::optional<AuditRow> AuditRecord::find(const Inventory::Entry& entry) {
  if (!resumes_ && reuse_ != Reuse::unchanged_files) return {};
  const Database::Rows found =
      database_.run("SELECT run, json FROM rows WHERE path = ? AND stamp = ? AND libraries = ?",
                    {entry.absolute, entry.stamp, libraries_});
  if (found.empty()) return {};
  AuditRow row = AuditRow::from_json(found[0][1]);
  row.file = entry.path;
  if (row.needs_other_files) return {};  // The stamp says nothing of those.
  const bool is_lasting = row.state() != AuditRow::State::unverified;
  if (std::stoll(found[0][0]) == run_ || (reuse_ == Reuse::unchanged_files && is_lasting))
    return row;
  return {};
}

void AuditRecord::add(const Inventory::Entry& entry, AuditRow row) {
  row.file = "{}";
  database_.run("INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?, ?)",
                {entry.absolute, entry.stamp, libraries_, run_, to_text(row.json())});
}

void AuditRecord::save_if_due() {
  if (since(saved_) < between_savings) return;
  database_.run("COMMIT");
  database_.run("BEGIN");
  saved_ = Clock::now();
}

void AuditRecord::close(bool is_finished) {
  if (is_finished) database_.run("UPDATE runs SET finished = 1");
  database_.run("COMMIT");
}

}  // namespace scifuzz::repro
