#pragma once

#include "audit/inventory.h"
#include "io/progress.h"

namespace scifuzz::repro {

// The rows of earlier runs, by which one resumes and passes over unchanged files.
// docs/stored-formats.md describes it. Where its file fails, it says so and keeps nothing more.
class AuditRecord {
 public:
  enum class Reuse { nothing, unfinished_run, unchanged_files };

  // An empty path keeps nothing. Only rows of the same `libraries` are reused. It throws for the
  // database of another program, or of a later release.
  AuditRecord(fs::path path, const std::string& libraries, Reuse reuse);

  [[nodiscard]] bool resumes() const { return resumes_; }
  [[nodiscard]] bool is_kept() const { return database_.has_value(); }
  std::optional<AuditRow> find(const Inventory::Entry& entry);
  void add(const Inventory::Entry& entry, AuditRow row);
  void save_if_due();
  void close(bool is_finished);

 private:
  void open();
  // Gives no rows after a failure.
  Database::Rows run(const std::string& statement,
                     std::initializer_list<Database::Value> values = {});
  void recover(const Database::Failure& failure);

  fs::path path_;
  std::optional<Database> database_;
  std::string libraries_;
  Reuse reuse_;
  std::int64_t run_ = 0;
  bool resumes_ = false;
  bool has_begun_anew_ = false;
  Clock::time_point saved_ = Clock::now();
};

}  // namespace scifuzz::repro
