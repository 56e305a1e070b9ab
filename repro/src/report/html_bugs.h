#pragma once

#include <string>
#include <vector>

#include "findings/bugs.h"

namespace scifuzz::repro {

// A table with a row for each bug, which opens to show its cause and its findings.
std::string html_bugs(const std::vector<Bug>& bugs, bool marks_known);

}  // namespace scifuzz::repro
