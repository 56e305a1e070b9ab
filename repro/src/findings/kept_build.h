#pragma once

#include <optional>

#include "builds/flavour.h"
#include "findings/layout.h"
#include "process/capped.h"

namespace scifuzz::repro {

// Notes in the campaign's folder which flavour it runs. A source tree of one's own, or a folder of
// programs, will have changed by the time that anyone asks, so then it keeps the replayers too.
void keep_build(const Layout& layout, const Build& build, const std::vector<Target>& targets,
                const Limits& limits, bool is_given_as_programs);

// Empty for a campaign of a release that kept nothing.
std::optional<FlavourOptions> kept_flavour(const Layout& layout);

// The usual ones where it has kept none.
Limits kept_limits(const Layout& layout);

}  // namespace scifuzz::repro
