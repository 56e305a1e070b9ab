#pragma once

#include <atomic>

#include "audit/inventory.h"
#include "builds/catalogue.h"
#include "process/conversation.h"

namespace scifuzz::repro {

struct AuditSetup {
  std::map<std::string, fs::path> tools;  // by library
  std::string prefix;                     // of installed libraries
  std::set<fs::path> folders;             // into which a file's links may lead
  Limits limits;
};

// Has a library read one file after another, in a capped child. Use one in each thread.
class Auditor {
 public:
  explicit Auditor(const AuditSetup& setup) : setup_(setup) {}

  AuditRow audit(const Inventory::Entry& entry);

  // Of the file that is being read.
  std::atomic<std::uint64_t> bytes_done = 0;

 private:
  struct Lane {
    Worker worker;
    std::optional<Conversation> child = {};
    std::size_t files = 0;  // that the child has been given
  };

  Lane* lane_for(const TargetFormat& format);
  AuditRow ask(Lane& lane, AuditRow row);

  const AuditSetup& setup_;
  std::map<std::string, std::unique_ptr<Lane>> lanes_;
};

}  // namespace scifuzz::repro
