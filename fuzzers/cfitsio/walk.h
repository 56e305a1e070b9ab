#pragma once

#include <functional>
#include <string>

#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz::cfitsio {

// With one, the walk reads every value once, and leaves the keywords alone.
struct Auditor {
  std::function<void()> on_read = {};
  std::function<void(const std::string& hdu, Visit)> on_hdu = {};
};

// The library takes `path` as it is, and not as its language of addresses, filters and commands.
Outcome walk(const std::string& path, const Budget& budget, const Auditor& auditor = {});

}  // namespace scifuzz::cfitsio
