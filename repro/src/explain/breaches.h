#pragma once

#include "explain/ancestor.h"

namespace scifuzz::repro {

// What the format's rules have to do with a fault.
struct RuleSearch {
  // Breaches without which the file reads.
  std::optional<Explanation> found = {};
  // Or else the file with those mended that the fault does not need, and whether none is left.
  Buffer failing = {};
  bool breaks_none = false;
  // One whose repair ends the fault, although the file is still refused for others. For a refusal
  // it is the first.
  std::optional<Culprit> needed = {};
};

// With a `descent` of the file, a breach for which no repair is known can be the cause too.
RuleSearch search_breaches(Trials& trials, Buffer failing, const std::optional<Descent>& descent);

// Puts the breaches that its repair mends in the place of a cause that was found otherwise.
void name_rules(Explanation& explanation, Mapper mapper);

// Whether the fault of a file that breaks no rule also shows without its compressed values, which
// may be damaged all the same.
bool shows_without_encoded_values(Trials& trials, const Buffer& failing);

}  // namespace scifuzz::repro
