#include "findings/bugs.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "builds/catalogue.h"
#include "findings/known_faults.h"
#include "io/text.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

enum class Newest { has_it, is_not_known, has_mended_it };

std::string own_version(const Finding& finding) {
  const auto found = finding.library_versions.find(owner_of(finding));
  return found == finding.library_versions.end() ? "" : found->second;
}

std::vector<Sighting> oldest_first(const Finding& finding) {
  std::vector<Sighting> sightings =
      finding.diagnosis ? finding.diagnosis->sightings : std::vector<Sighting>{};
  std::stable_sort(sightings.begin(), sightings.end(), [](const Sighting& a, const Sighting& b) {
    return is_older(a.version, b.version);
  });
  return sightings;
}

Newest state_of_newest(const Finding& finding) {
  Newest state = Newest::is_not_known;
  for (const Sighting& one : oldest_first(finding)) {
    if (is_older(one.version, own_version(finding))) continue;
    // Without instrumentation a fault can pass unseen.
    if (one.shows_fault || one.is_instrumented)
      state = one.shows_fault ? Newest::has_it : Newest::has_mended_it;
  }
  return state;
}

auto urgency(const Finding& finding) {
  const bool stock_tool_shows_it =
      finding.evidence && finding.evidence->stock_run && finding.evidence->stock_run->shows_fault;
  return std::tuple{finding.flaky,
                    !is_of_a_valid_file(finding),
                    harm_of(finding.result),
                    state_of_newest(finding),
                    !stock_tool_shows_it,
                    is_known_fault(finding),
                    finding.result.verdict,
                    finding.group(),
                    finding.id};
}

// Empty where the cause is not known, or is a whole structure, which can be wrong in many ways.
std::string cause_key(const Finding& finding) {
  if (const std::string known = known_fault_of(finding); !known.empty())
    return finding.target + '\n' + known;
  if (!finding.diagnosis || finding.diagnosis->cause.empty()) return {};
  std::set<std::string> fields;
  for (const Culprit& culprit : finding.diagnosis->cause) {
    if (!culprit.number && culprit.rule.empty()) return {};
    fields.insert(culprit.rule + ": " + culprit.structure + ": " + culprit.field);
  }
  // Refusing a file for any field's sake can leak.
  const bool is_leak = finding.result.verdict == Verdict::leak;
  return is_leak ? "" : finding.diagnosis->owner + '\n' + joined(fields, "\n");
}

}  // namespace

std::vector<Finding> rank_findings(std::vector<Finding> findings) {
  std::map<decltype(urgency({})), Finding> ordered;
  for (Finding& finding : findings) ordered.emplace(urgency(finding), std::move(finding));
  findings.clear();
  for (auto& [order, finding] : ordered) findings.push_back(std::move(finding));
  return findings;
}

std::vector<Bug> rank_bugs(const std::vector<Finding>& findings) {
  const std::vector<Finding> ranked = rank_findings(findings);
  std::map<std::string, std::string> key_of_group;
  for (const Finding& finding : ranked) {
    if (const std::string key = cause_key(finding); !key.empty())
      key_of_group.emplace(finding.group(), key);
  }
  std::vector<Bug> bugs;
  std::map<std::string, std::size_t> places;
  for (const Finding& finding : ranked) {
    std::string key = cause_key(finding);
    // What is wrong with a damaged file says nothing of a valid one.
    if (key.empty() && is_of_a_valid_file(finding)) key = "valid\n" + finding.group();
    if (key.empty()) key = key_of_group.try_emplace(finding.group(), finding.group()).first->second;
    const auto [place, is_new] = places.emplace(finding.origin() + '\n' + key, bugs.size());
    if (is_new) bugs.emplace_back();
    bugs[place->second].findings.push_back(finding);
  }
  return bugs;
}

bool is_of_a_valid_file(const Finding& finding) {
  return format_of(finding.target).takes_recipes ||
         (finding.diagnosis && finding.diagnosis->is_of_a_valid_file);
}

std::string owner_of(const Finding& finding) {
  if (finding.diagnosis) return finding.diagnosis->owner;
  const std::string& library = format_of(finding.target).library;
  return library.empty() ? finding.target : library;
}

std::string describe_versions(const Finding& finding) {
  Arguments parts;
  for (const Sighting& one : oldest_first(finding)) {
    const bool is_newer = is_older(own_version(finding), one.version);
    const char* state = one.shows_fault        ? (is_newer ? "still in " : "in ")
                        : !one.is_instrumented ? "not seen in "
                        : is_newer             ? "mended in "
                                               : "not in ";
    parts.push_back(state + one.version);
  }
  return joined(parts, ", ");
}

}  // namespace scifuzz::repro
