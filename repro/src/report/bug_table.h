#pragma once

#include <string>
#include <vector>

#include "findings/bugs.h"
#include "report/table.h"

namespace scifuzz::repro {

// What goes wrong, in which library, why, and in which versions. Until the cause is known, the
// signature stands for it.
Row bug_cells(const Finding& finding, bool marks_known);

// A row a bug, for at most `most` of them.
std::string bug_table(const std::vector<Bug>& bugs, bool marks_known, std::size_t most);

// "12 bugs; 9 of 10 repeatable crash groups have a cause."
std::string count_bugs(const std::vector<Bug>& bugs);

}  // namespace scifuzz::repro
