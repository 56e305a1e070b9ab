#include "verdict/verdict.h"

#include <algorithm>
#include <array>

#include "io/error.h"

namespace scifuzz::repro {
namespace {

constexpr std::array<std::string_view, 10> names{
    "ok",        "rejected",  "skipped", "crash",         "wrong-value",
    "undefined", "assertion", "timeout", "out-of-memory", "leak"};

}  // namespace

std::string_view name_of(Verdict verdict) { return names.at(static_cast<std::size_t>(verdict)); }

Verdict verdict_named(std::string_view name) {
  const auto* found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) fail("'{}' is not a verdict", name);
  return static_cast<Verdict>(found - names.begin());
}

}  // namespace scifuzz::repro
