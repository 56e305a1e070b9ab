#pragma once

#include <string>
#include <vector>

#include "io/progress.h"

namespace scifuzz::repro {

struct TestResult {
  enum class Kind { passed, failed, skipped };
  std::string target;
  std::string name;
  Kind kind = Kind::passed;
  std::string message;
  Seconds duration{0};
};

std::string junit(const std::vector<TestResult>& results);

}  // namespace scifuzz::repro
