#pragma once

#include "runtime/audit_report.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {

// Reads every object, attribute and stored value. `on_attribute` gets each attribute's name.
void audit(const RunRequest& job, AuditReport& report,
           const std::function<void(const std::string&)>& on_attribute = {});

}  // namespace scifuzz::hdf5
