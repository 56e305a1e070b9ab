#pragma once

#include <optional>

#include "explain/cause.h"
#include "explain/norms.h"
#include "explain/trials.h"

namespace scifuzz::repro {

enum class Effort {
  obvious,  // only repairs of what is plainly odd
  whole,
};

// Looks for the repair that makes a failing file read, knowing only the format.
std::optional<Explanation> search_repairs(Trials& trials, const Buffer& failing, const Norms& norms,
                                          Effort effort);

}  // namespace scifuzz::repro
