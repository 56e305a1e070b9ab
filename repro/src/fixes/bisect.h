#pragma once

#include <functional>
#include <optional>
#include <string>

#include "fixes/work_tree.h"

namespace scifuzz::repro {

// Whether the checked-out commit has the fault. Empty where that cannot be told.
using CommitTest = std::function<std::optional<bool>()>;

// Has `git bisect` find the first commit after `from` that is like `to`. Throws, naming the
// candidates, where commits that cannot be told hide it.
std::string first_changed_commit(const WorkTree& tree, const std::string& from,
                                 const std::string& to, bool to_has_fault, const CommitTest& test);

// Such as "1a2b3c4d Refuse long names".
std::string describe_commit(const WorkTree& tree, const std::string& commit);

}  // namespace scifuzz::repro
