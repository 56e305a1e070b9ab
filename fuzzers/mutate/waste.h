#pragma once

#include <unordered_map>

#include "base/random.h"
#include "mutate/mutator.h"

namespace scifuzz {

// Learns which kinds of change lead to a crash that has been met before, or to a slow run. Either
// costs as much as dozens of inputs, and shows nothing new.
class Waste {
 public:
  // `time` is in runs of the usual length.
  void note_run(Change change, float time);
  void note_crash(Change change, float time, std::size_t stack);

  // Never false for long, since the same change to another file may meet another bug.
  bool is_worth_trying(Change change, Random& random) const;

 private:
  struct Account {
    float runs = 0;
    float wasted = 0;
  };

  std::unordered_map<Change, Account> accounts_;
  std::unordered_map<std::size_t, unsigned> crashes_;  // by stack
};

}  // namespace scifuzz
