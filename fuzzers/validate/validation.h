#pragma once

#include "formats/registry.h"

namespace scifuzz {

// Which rules a file breaks. No library runs for that.
struct Validation {
  enum class State { valid, invalid, unknown };

  std::string_view format;  // empty where none is recognized
  std::vector<Breach> breaches;
  std::string_view unchecked;  // why not all of it was

  // With `is_strict`, a rule that is tolerated counts too.
  [[nodiscard]] State state(bool is_strict) const;
};

std::string_view name_of(Validation::State state);

// As whichever format its start shows.
Validation validate(Bytes file);
Validation validate(Bytes file, const Format& format);

// Those of the format that it builds on, and then its own.
std::vector<const Rule*> rules_of(const Format& format);
std::vector<const Rule*> all_rules();
// Null for an id that is no rule's.
const Rule* rule_named(std::string_view id);

}  // namespace scifuzz
