#pragma once

#include "commands/common.h"
#include "minimize/minimize.h"

namespace scifuzz::repro {

// On the first target that fails; a library comes before those that build on it. A reader that
// takes the file has its values compared, and `replayer` then goes on doing so. Throws for none.
Failure find_failure(const std::string& path, const Arguments& targets, Buffer input,
                     Replayer& replayer, const CommonOptions& common);

}  // namespace scifuzz::repro
