#pragma once

#include <map>

#include "mutate/guide.h"
#include "mutate/public/checkpoint.h"

namespace scifuzz {

// Mutation for another project's harness, in a run that goes on after each crash and so lives long
// enough to learn. The time between two calls is all that it knows of an input.
class LastingRun {
 public:
  LastingRun();

  // Valid until the next call.
  Bytes mutant_of(const Format& format, Bytes offered, Bytes donor, std::size_t max_size,
                  unsigned seed, const PlainMutation& plain);

 private:
  struct Attempt {
    const Format* format;
    Change change;
  };

  Guide& guide_for(const Format& format);

  Checkpoint checkpoint_;
  std::map<const Format*, Guide> guides_;
  Attempt& last_;  // shared with the checkpoint
  Buffer mutant_;
  Checkpoint::Clock::time_point handed_out_;
};

}  // namespace scifuzz
