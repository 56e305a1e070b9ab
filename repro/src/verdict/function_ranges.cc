#include "verdict/function_ranges.h"

#include <cinttypes>
#include <cstdio>

#include "io/text.h"
#include "process/spawn.h"

namespace scifuzz::repro {

FunctionRanges::FunctionRanges(const fs::path& dumper, const fs::path& module) {
  const std::string text = output_of({dumper, "--eh-frame", module}).text;
  for (const std::string_view line : split_lines(text)) {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    if (contains(line, " FDE ") &&
        std::sscanf(std::string(line).c_str(), "%*s %*s %*s FDE %*s pc=%" SCNx64 "...%" SCNx64,
                    &start, &end) == 2) {
      start_by_end_[end] = start;
    }
  }
}

std::optional<std::uint64_t> FunctionRanges::start_of(std::uint64_t offset) const {
  const auto found = start_by_end_.upper_bound(offset);
  if (found == start_by_end_.end() || offset < found->second) return {};
  return found->second;
}

}  // namespace scifuzz::repro
