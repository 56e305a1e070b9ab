#pragma once

#include <string>
#include <vector>

#include "findings/bugs.h"
#include "report/table.h"

namespace scifuzz::repro {

struct BugCells {
  BugCells(const Bug& bug, bool marks_known);

  std::string fault;
  std::string owner;
  std::string cause;  // until that is known, the signature
  std::string check;  // the function in which it belongs
  std::string known;  // its state, the published bug that it probably is, and other versions
};

// A row a bug, for at most `most` of them, under its id if it has one. With `marks_known`, the
// known wrong values share a line below.
std::string bug_table(std::vector<Bug> bugs, bool marks_known, std::size_t most);

// "12 bugs; 9 of 10 repeatable crash groups have a cause."
std::string count_bugs(const std::vector<Bug>& bugs);

}  // namespace scifuzz::repro
