#include "findings/disclosure.h"

#include <fmt/core.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "replay/replayer.h"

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

std::optional<std::string> crash_in_related_target(const Build& build, const Case& regression,
                                                   Bytes input) {
  for (const std::string& target : related_targets(regression.target)) {
    if (target == regression.target) continue;
    const Result result = Replayer{build}.replay(target, input, {regression.limits});
    if (result.verdict == Verdict::crash) {
      return fmt::format("on the newest library set it crashes the {} target ({})", target,
                         result.signature);
    }
  }
  return {};
}

}  // namespace scifuzz::repro
