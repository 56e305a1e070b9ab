#pragma once

#include "runtime/audit_report.h"

namespace scifuzz::hdf5 {

// Decides whether a call has failed because of the file, or because of the library.
class Blame {
 public:
  explicit Blame(AuditReport& to) : report(to) {}

  // `what` cannot be read, for HDF5's `reason`.
  void failure(std::string_view kind, const std::string& object, const std::string& what,
               const std::string& reason) const;

  // The library may never come to the end of a global heap that is damaged.
  void unread_for_its_heap(const std::string& object, const std::string& what) const {
    report.lack("not read", object, what + " may need a global heap that is damaged");
  }

  AuditReport& report;
  // A version number that the library does not know is as the file's writer meant it.
  bool may_be_newer = false;
};

}  // namespace scifuzz::hdf5
