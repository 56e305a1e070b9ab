#pragma once

#include "builds/build.h"
#include "findings/layout.h"

namespace scifuzz::repro {

// Once a corpus is that far beyond twice what the last pruning kept, has the engine choose the
// entries that give all of its coverage, and removes the others. Seeds stay, and so does whatever
// appears meanwhile. Of campaigns that share the folder, one does it.
void prune_if_due(const Build& build, const Layout& layout, const std::string& target,
                  std::size_t entries_to_spare);

}  // namespace scifuzz::repro
