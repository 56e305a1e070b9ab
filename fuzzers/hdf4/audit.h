#pragma once

#include "runtime/audit_report.h"

namespace scifuzz::hdf4 {

// The walk reads every object, and samples of each array. Then all bytes are read, and all
// compressed and linked elements are decoded to their ends.
void audit(const std::string& path, AuditReport& report);

}  // namespace scifuzz::hdf4
