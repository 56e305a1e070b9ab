#include "findings/disclosure.h"

#include <fmt/core.h>

#include <algorithm>

namespace scifuzz::repro {

std::optional<std::string> reason_to_withhold(const Case& regression) {
  if (!regression.published_at.empty()) return {};
  // Every fatal fault counts, on any set: an assertion or a bad shift often precedes an overflow.
  const bool may_be_memory_error =
      is_fatal(regression.found.verdict) ||
      std::any_of(regression.recorded.begin(), regression.recorded.end(),
                  [](const auto& entry) { return is_fatal(entry.second.verdict); });
  if (!may_be_memory_error) return {};

  const auto newest = regression.recorded.find("newest");
  if (newest == regression.recorded.end()) {
    return "it may be a memory error, and was not replayed on the newest library set";
  }
  const Behaviour& behaviour = newest->second;
  if (behaviour.verdict == Verdict::crash) {
    return fmt::format("the newest library set still shows a memory error ({})",
                       behaviour.signature);
  }
  if (behaviour.verdict == Verdict::timeout || behaviour.signature.starts_with("memory-limit")) {
    return "it may be a memory error, and its replay on the newest library set did not end";
  }
  return {};
}

}  // namespace scifuzz::repro
