#pragma once

#include <vector>

#include "explain/trials.h"

namespace scifuzz::repro {

// For each field of the map, whether the fault still needs it once every message, link, attribute
// and variable that it can do without has been taken out.
std::vector<bool> find_suspects(Trials& trials, const FormatMap& map, Bytes file);

}  // namespace scifuzz::repro
