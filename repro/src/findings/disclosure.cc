#include "findings/disclosure.h"

#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "exec/executor.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

bool is_current_set(const std::string& libs) { return libs == "newest" || libs == "upstream"; }

std::string set_of(const std::string& flavour) { return flavour.substr(0, flavour.find('+')); }

bool is_current(const std::string& library, const std::string& version) {
  const std::vector<const Declaration*> declared = library_and_its_needs(library);
  return !declared.empty() && !is_older(version, declared[0]->newest_version);
}

// Which of a target's libraries has the bug is not always known, so any of them counts.
bool is_current_for(const Build& build, const std::string& target) {
  if (!build.is_installed()) return is_current_set(build.libs) && build.own_trees().empty();
  const std::vector<const Declaration*> used = library_and_its_needs(format_of(target).library);
  return std::any_of(used.begin(), used.end(), [&](const Declaration* declared) {
    const Library* library = build.library(declared->name);
    return library != nullptr && is_current(library->name, library->version);
  });
}

std::string describe(const std::string& libs) {
  return fmt::format(is_prefix(libs) ? fmt::runtime("the current release in {}")
                                     : fmt::runtime("the {} library set"),
                     libs);
}

std::string memory_error(const std::string& signature) {
  return fmt::format("still shows a memory error ({})", signature);
}

}  // namespace

std::optional<std::string> reason_to_withhold(const Case& regression) {
  if (!regression.published_at.empty()) return {};
  // Every fatal fault counts, on any set: an assertion or a bad shift often precedes an overflow.
  const bool may_be_memory_error =
      is_fatal(regression.found.verdict) ||
      std::any_of(regression.recorded.begin(), regression.recorded.end(),
                  [](const auto& entry) { return is_fatal(entry.second.verdict); });
  if (!may_be_memory_error) return {};

  if (!regression.recorded.contains("newest"))
    return "it may be a memory error, and was not replayed on the newest library set";
  for (const auto& [flavour, behaviour] : regression.recorded) {
    const std::string set = set_of(flavour);
    if (!is_current_set(set) || flavour.ends_with(own_tree_suffix)) continue;
    if (behaviour.verdict == Verdict::crash)
      return describe(set) + ' ' + memory_error(behaviour.signature);
    if (behaviour.verdict == Verdict::timeout || behaviour.signature.starts_with("memory-limit"))
      return fmt::format("it may be a memory error, and its replay on {} did not end",
                         describe(set));
  }
  return {};
}

// `newest` is always asked anew. The others may not be at hand any more.
void Disclosure::consider(const Finding& finding) {
  const bool has_a_current_library =
      std::any_of(finding.library_versions.begin(), finding.library_versions.end(),
                  [](const auto& entry) { return is_current(entry.first, entry.second); });
  const bool is_installed = is_prefix(finding.libs);
  is_seen_without_ = is_seen_without_ || is_installed || finding.sanitizer == "valgrind";
  if (finding.is_repeatable_crash() && finding.source_trees.empty() &&
      (is_installed ? has_a_current_library : finding.libs == "upstream")) {
    withhold(finding.libs, memory_error(finding.result.signature));
  }
  if (!finding.diagnosis) return;
  for (const Sighting& one : finding.diagnosis->sightings) {
    const bool counts = is_prefix(one.flavour) ? is_current(finding.diagnosis->owner, one.version)
                                               : set_of(one.flavour) == "upstream";
    if (counts && one.verdict == Verdict::crash) withhold(one.flavour, memory_error(one.signature));
  }
}

void Disclosure::consider(const Build& build, Bytes input, const Result& result) {
  if (is_in_group_of(result, regression_.found.verdict, regression_.found.signature))
    (build.is_instrumented() ? is_seen_with_a_sanitizer_ : is_seen_without_) = true;
  if (!build.is_installed()) {
    regression_.recorded[record_key(build)] = {result.verdict, result.signature};
  } else if (result.verdict == Verdict::crash && is_current_for(build, regression_.target)) {
    withhold(build.libs, memory_error(result.signature));
  }
  // The file would disclose a crash of another target just as well.
  for (const std::string& target : related_targets(regression_.target)) {
    if (reason_ || !regression_.published_at.empty()) return;
    if (target == regression_.target || !is_current_for(build, target) ||
        (build.is_installed() && !build.has_replayer(target)))
      continue;
    const Result other = Executor{build}.run({target, input, regression_.limits});
    if (other.verdict == Verdict::crash)
      withhold(build.libs, fmt::format("crashes in the {} target ({})", target, other.signature));
  }
}

void Disclosure::withhold(const std::string& libs, const std::string& what) {
  if (!reason_) reason_ = describe(libs) + ' ' + what;
}

std::optional<std::string> Disclosure::reason() const {
  if (!regression_.published_at.empty()) return {};
  if (reason_) return reason_;
  if (std::optional<std::string> recorded = reason_to_withhold(regression_)) return recorded;
  if (is_fatal(regression_.found.verdict) && is_seen_without_ && !is_seen_with_a_sanitizer_)
    return "no sanitizer has seen this memory error, so none can show that it is gone";
  return {};
}

}  // namespace scifuzz::repro
