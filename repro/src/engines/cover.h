#pragma once

#include <set>

#include "builds/build.h"

namespace scifuzz::repro {

// Has the engine choose the files in `scratch`/all that give all of their coverage. Returns their
// fingerprints; there are none if the engine fails.
std::set<std::string> worth_keeping(const Build& build, const std::string& target,
                                    const ScratchFolder& scratch);

}  // namespace scifuzz::repro
