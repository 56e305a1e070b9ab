#pragma once

#include <functional>
#include <span>

#include "replay/fault.h"

namespace scifuzz::repro {

struct MinimizeOptions {
  Seconds time;  // after which no new candidate is tried
  std::function<void(Bytes)> on_progress = [](Bytes) {};
  // A candidate that fails this is not even replayed.
  std::function<bool(Bytes)> is_worth_trying = [](Bytes) { return true; };
};

struct Minimized : Fault {
  bool is_minimal = false;  // the minimizer has had the time to try all that it can
};

// Shrinks the input and keeps its signature, with one job for each executor. What it returns has
// been replayed once more under the full limits.
Minimized minimize(const Fault& fault, std::span<Executor> executors,
                   const MinimizeOptions& options);

}  // namespace scifuzz::repro
