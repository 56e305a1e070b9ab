#pragma once

#include <map>
#include <optional>

#include "io/files.h"

namespace scifuzz::repro {

// Where a shared library's functions begin and end. A stripped one names only those that it
// exports, but its unwinding tables still list them all.
class FunctionRanges {
 public:
  // `dumper` is llvm-dwarfdump.
  FunctionRanges(const fs::path& dumper, const fs::path& module);

  [[nodiscard]] std::optional<std::uint64_t> start_of(std::uint64_t offset) const;

 private:
  std::map<std::uint64_t, std::uint64_t> start_by_end_;
};

}  // namespace scifuzz::repro
