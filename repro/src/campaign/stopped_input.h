#pragma once

#include <optional>

#include "engines/candidate.h"
#include "verdict/symbolizer.h"

namespace scifuzz::repro {

// A pending input, with what the fuzzer saw of it.
struct StoppedInput {
  Candidate candidate;
  Buffer input;
  Result seen;
  bool has_log = false;  // AFL++ leaves none
};

// Empty for one that is gone, or that an earlier run has left unreadable.
std::optional<StoppedInput> read_stopped_input(const Candidate& candidate, Symbolizer& symbolizer);

}  // namespace scifuzz::repro
