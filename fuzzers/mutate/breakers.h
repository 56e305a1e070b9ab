#pragma once

#include <vector>

#include "formats/registry.h"

namespace scifuzz {

// A valid file, changed so that it breaks one rule and as little else as could be found.
struct Breaker {
  const Rule* rule = nullptr;
  Buffer file;
  std::size_t original = 0;  // among the valid files
};

// One for each rule that a change to one of these files can break, in the order of the rules. The
// same files give the same ones.
std::vector<Breaker> break_each_rule(const Format& format, const std::vector<Buffer>& valid_files);

}  // namespace scifuzz
