#pragma once

#include "audit/row.h"
#include "builds/catalogue.h"

namespace scifuzz::repro {

// The format of the row's file by its content, among those that a library can audit. For none it is
// null, and the row says what is wrong, if anything.
const TargetFormat* recognize(AuditRow& row);

}  // namespace scifuzz::repro
