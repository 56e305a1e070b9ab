#pragma once

#include <map>

#include "conform/examiner.h"

namespace scifuzz::repro {

// The features that a reader is known not to get right: a line each, with the state after it.
class ExpectedFailures {
 public:
  // Throws for a line that names no feature of `known`, or no state.
  ExpectedFailures(const fs::path& list, const Arguments& known);

  // Why the list is wrong about this result. Empty where it is right.
  [[nodiscard]] std::string surprise(const std::string& feature, const Score& score) const;

  // With the lines of the features that have not been run.
  static void update(const fs::path& list, const std::map<std::string, Score>& results);

 private:
  std::map<std::string, std::string> states_;  // empty for any
};

}  // namespace scifuzz::repro
