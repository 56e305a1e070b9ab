#pragma once

#include "builds/build.h"
#include "findings/layout.h"

namespace scifuzz::repro {

// Once a target's corpus has grown well past what the last pruning kept, has the engine choose the
// entries that give all of its coverage, and removes the others. Seeds stay, and so does whatever
// appears meanwhile. Of campaigns that share the folder, one does it.
void prune_if_due(const Build& build, const Layout& layout, const std::string& target);

}  // namespace scifuzz::repro
