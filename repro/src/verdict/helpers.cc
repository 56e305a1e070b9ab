#include "verdict/helpers.h"

#include <algorithm>
#include <vector>

#include "io/pattern.h"

namespace scifuzz::repro {
namespace {

std::vector<Pattern>& patterns() {
  static std::vector<Pattern> declared;
  return declared;
}

}  // namespace

void declare_helpers(const std::string& pattern) { patterns().emplace_back(pattern); }

bool is_helper(const std::string& function) {
  return std::any_of(patterns().begin(), patterns().end(),
                     [&](const Pattern& pattern) { return pattern.matches(function); });
}

}  // namespace scifuzz::repro
