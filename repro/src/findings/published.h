#pragma once

#include "findings/finding.h"

namespace scifuzz::repro {

// The identifiers of the bugs in its owner's published.json that it probably is, the closest first.
Arguments published_as(const Finding& finding);

}  // namespace scifuzz::repro
