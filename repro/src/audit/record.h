#pragma once

#include "audit/inventory.h"
#include "io/progress.h"

namespace scifuzz::repro {

// The rows of earlier runs, by which one resumes and passes over unchanged files.
// docs/stored-formats.md describes it.
class AuditRecord {
 public:
  enum class Reuse { nothing, unfinished_run, unchanged_files };

  // An empty path keeps nothing. Only rows of the same `libraries` are reused.
  AuditRecord(const fs::path& path, std::string libraries, Reuse reuse);

  [[nodiscard]] bool resumes() const { return resumes_; }
  std::optional<AuditRow> find(const Inventory::Entry& entry);
  void add(const Inventory::Entry& entry, AuditRow row);
  void save_if_due();
  void close(bool is_finished);

 private:
  Database database_;
  std::string libraries_;
  Reuse reuse_;
  std::int64_t run_ = 0;
  bool resumes_ = false;
  Clock::time_point saved_ = Clock::now();
};

}  // namespace scifuzz::repro
