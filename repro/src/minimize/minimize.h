#pragma once

#include <functional>
#include <span>

#include "replay/replayer.h"

namespace scifuzz::repro {

struct Failure {
  std::string target;
  Buffer input;
  Result result;
  std::string file_name = "input";
  bool is_minimal = false;  // the minimizer has had the time to try all that it can
};

struct MinimizeOptions {
  Limits limits;
  Seconds time;  // after which no new candidate is tried
  std::function<void(Bytes)> on_progress = [](Bytes) {};
  // A candidate that fails this is not even replayed.
  std::function<bool(Bytes)> is_worth_trying = [](Bytes) { return true; };
};

// Shrinks the input and keeps its signature, with one job for each replayer. What it returns has
// been replayed once more under the full limits.
Failure minimize(const Failure& failure, std::span<Replayer> replayers,
                 const MinimizeOptions& options);

}  // namespace scifuzz::repro
