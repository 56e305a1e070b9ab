#pragma once

#include <string>

#include "campaign/finding.h"

namespace scifuzz::repro {

// The text of a finding's report.md.
std::string markdown_report(const Finding& finding);

}  // namespace scifuzz::repro
