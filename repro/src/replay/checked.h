#pragma once

#include <string>
#include <vector>

#include "exec/executor.h"

namespace scifuzz::repro {

// What one library made of one file, when it read it in several ways.
struct Checked {
  struct Remark {
    std::string object;
    std::string text;
    std::string signature = {};
  };

  std::string target = {};
  Result result = {};
  std::string damage = {};
  std::vector<Remark> wrong = {};
  std::vector<Remark> skipped = {};
  std::uint64_t reads = 0;
  std::uint64_t elements = 0;
  std::uint64_t arrays = 0;

  // Attributes alone count only where nothing else was skipped.
  [[nodiscard]] bool is_judged() const { return arrays != 0 || (reads != 0 && skipped.empty()); }
};

// One for each of the targets whose library can check files, and at least one.
std::vector<Checked> check_file(Executor& executor, const fs::path& file, const Arguments& targets,
                                const Limits& limits);

}  // namespace scifuzz::repro
