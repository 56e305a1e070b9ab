#pragma once

#include <set>
#include <string>
#include <vector>

#include "findings/bugs.h"
#include "findings/history.h"

namespace scifuzz::repro {

// One page that needs no other file and no network.
std::string html_report(const std::vector<Bug>& bugs, const std::vector<HistoryPoint>& history,
                        bool mutes);

}  // namespace scifuzz::repro
