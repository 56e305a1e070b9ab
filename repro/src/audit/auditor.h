#pragma once

#include <atomic>

#include "audit/inventory.h"
#include "exec/executor.h"

namespace scifuzz::repro {

// Has a library read one file after another. Use one in each thread.
class Auditor {
 public:
  // A file's links may lead into the `folders`.
  Auditor(const Build& build, const std::set<fs::path>& folders, const Limits& limits);

  AuditRow audit(const Inventory::Entry& entry);

  // Of the file that is being read.
  std::atomic<std::uint64_t> bytes_done = 0;

 private:
  AuditRow ask(AuditRow row);

  Executor executor_;
  Execution execution_;
  bool must_restart_ = false;
  std::string library_ = "the library";
};

}  // namespace scifuzz::repro
