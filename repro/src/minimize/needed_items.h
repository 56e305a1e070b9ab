#pragma once

#include <functional>
#include <vector>

#include "io/progress.h"

namespace scifuzz::repro {

// Of `count` items that together pass the test, those that it needs. It tries to do without all,
// then without each half, and so on. After the deadline, more may be left.
std::vector<bool> needed_items(std::size_t count,
                               const std::function<bool(const std::vector<bool>& kept)>& test,
                               Clock::time_point deadline = Clock::time_point::max());

}  // namespace scifuzz::repro
