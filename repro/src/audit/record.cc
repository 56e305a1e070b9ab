#include "audit/record.h"

#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;
constexpr Seconds between_savings{2};

// It goes up when `audit` learns to see more, so that no row of fewer checks is reused.
constexpr std::string_view checks = " checks 2";

std::int64_t first_number(const Database::Rows& rows) {
  return rows.empty() ? 0 : std::strtoll(rows[0][0].c_str(), nullptr, 10);
}

}  // namespace

AuditRecord::AuditRecord(fs::path path, const std::string& libraries, Reuse reuse)
    : path_(std::move(path)), libraries_(libraries + std::string(checks)), reuse_(reuse) {
  if (!path_.empty()) open();
}

void AuditRecord::open() try {
  Database& database = database_.emplace(path_);
  database.run("BEGIN");
  const std::int64_t version = first_number(database.run("PRAGMA user_version"));
  if (version > format_version)
    fail("{} has format version {}, and this scifuzz reads up to {}: upgrade it", path_.string(),
         version, format_version);
  if (version == 0) {
    if (!database.run("SELECT 1 FROM sqlite_master").empty())
      fail("{} is another program's database", path_.string());
    database.run("CREATE TABLE runs (number INTEGER PRIMARY KEY, finished)");
    database.run("CREATE TABLE rows (path PRIMARY KEY, stamp, libraries, run, json) WITHOUT ROWID");
    database.run(fmt::format("PRAGMA user_version = {}", format_version));
  }
  const Database::Rows last =
      database.run("SELECT number, finished FROM runs ORDER BY number DESC LIMIT 1");
  resumes_ = reuse_ != Reuse::nothing && !last.empty() && last[0][1] == "0";
  run_ = first_number(last) + (resumes_ ? 0 : 1);
  database.run("INSERT OR IGNORE INTO runs VALUES (?, 0)", {run_});
} catch (const Database::Failure& failure) {
  recover(failure);
}

// What is no database at all may be a file of the user's, and stays where it is.
void AuditRecord::recover(const Database::Failure& failure) {
  database_.reset();
  resumes_ = false;
  const fs::path aside = path_.string() + ".damaged";
  std::error_code error;
  if (failure.is_damage && !std::exchange(has_begun_anew_, true) &&
      (fs::rename(path_, aside, error), !error)) {
    tell(printable(fmt::format("repro: {}. It is now {}, and a new one is begun", failure.what(),
                               aside.string())));
    return open();
  }
  tell(printable(
      fmt::format("repro: {}. The audit goes on, but cannot be resumed", failure.what())));
}

Database::Rows AuditRecord::run(const std::string& statement,
                                std::initializer_list<Database::Value> values) try {
  return database_ ? database_->run(statement, values) : Database::Rows{};
} catch (const Database::Failure& failure) {
  recover(failure);
  return {};
}

std::optional<AuditRow> AuditRecord::find(const Inventory::Entry& entry) {
  if (!resumes_ && reuse_ != Reuse::unchanged_files) return {};
  const Database::Rows found =
      run("SELECT run, json FROM rows WHERE path = ? AND stamp = ? AND libraries = ?",
          {entry.absolute, entry.stamp, libraries_});
  if (found.empty()) return {};
  AuditRow row;
  try {
    row = AuditRow::from_json(found[0][1]);
  } catch (const std::exception&) {
    return {};  // The file is read again.
  }
  row.file = entry.path;
  if (row.needs_other_files) return {};  // The stamp says nothing of those.
  const bool is_lasting = row.state() != AuditRow::State::unverified;
  if (first_number(found) == run_ || (reuse_ == Reuse::unchanged_files && is_lasting)) return row;
  return {};
}

void AuditRecord::add(const Inventory::Entry& entry, AuditRow row) {
  row.file = "{}";
  run("INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?, ?)",
      {entry.absolute, entry.stamp, libraries_, run_, to_text(row.json())});
}

void AuditRecord::save_if_due() {
  if (since(saved_) < between_savings) return;
  run("COMMIT");
  run("SAVEPOINT rows");  // As BEGIN, which would fail in a database that has just been begun anew.
  saved_ = Clock::now();
}

void AuditRecord::close(bool is_finished) {
  if (is_finished) run("UPDATE runs SET finished = 1");
  run("COMMIT");
}

}  // namespace scifuzz::repro
