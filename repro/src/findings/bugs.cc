#include "findings/bugs.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "builds/catalogue.h"
#include "findings/known_faults.h"
#include "findings/published.h"
#include "io/text.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

enum class Newest { has_it, is_not_known, has_mended_it };

// Each key is made once, since some take a look into the known faults.
template <typename Item, typename KeyOf>
void sort_by(std::vector<Item>& items, KeyOf key_of) {
  std::multimap<std::invoke_result_t<KeyOf, const Item&>, Item> ordered;
  for (Item& item : items) {
    auto key = key_of(item);
    ordered.emplace(std::move(key), std::move(item));
  }
  items.clear();
  for (auto& [key, item] : ordered) items.push_back(std::move(item));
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
    if (is_older(one.version, owners_version(finding).value_or(""))) continue;
    // Without instrumentation a fault can pass unseen.
    if (one.shows_fault || one.is_instrumented)
      state = one.shows_fault ? Newest::has_it : Newest::has_mended_it;
  }
  return state;
}

auto urgency(const Finding& finding) {
  const bool stock_tool_shows_it =
      finding.evidence && finding.evidence->stock_run && finding.evidence->stock_run->shows_fault;
  return std::tuple{is_known_fault(finding),
                    finding.flaky,
                    !is_of_a_valid_file(finding),
                    harm_of(finding.result),
                    state_of_newest(finding),
                    !stock_tool_shows_it,
                    finding.result.verdict,
                    finding.group(),
                    finding.id};
}

// Findings that share one of these are one bug. There are none where the cause is not known, or is
// a whole structure, which can be wrong in many ways.
Arguments keys_of(const Finding& finding) {
  if (const std::string known = known_fault_of(finding); !known.empty())
    return {fmt::format("{}: {}", finding.target, known)};
  if (is_of_a_valid_file(finding)) return {"a valid file: " + finding.group()};
  // Refusing a file for any field's sake can leak.
  if (!finding.diagnosis || finding.diagnosis->cause.empty() ||
      finding.result.verdict == Verdict::leak)
    return {};
  const Culprit& first = finding.diagnosis->cause[0];
  if (!first.number && first.rule.empty()) return {};
  const TargetFormat& format = format_of(finding.target);
  // The library below decodes it for whichever caller comes first, so the place tells nothing.
  if (format.is_own_convention(first.rule))
    return {first.rule + " in " + first.structure.substr(0, first.structure.find(' '))};
  if (format.tolerates(first.rule)) return {"a tolerated file: " + finding.group()};
  const std::string check = place_of_check(finding);
  const std::string place = fmt::format("{}: {}: ", finding.diagnosis->owner, check);
  // Without a rule, nothing says that two wrong values of a field need the same check.
  Arguments keys{place + (first.rule.empty() ? fmt::format("{}: {}: {}", first.structure,
                                                           first.field, finding.group())
                                             : first.rule)};
  const Frame* frame = faulting_frame(finding.result.stack);
  if (!check.empty() && frame != nullptr)
    keys.push_back(place + describe_harm(finding.result) + " at " + frame->location);
  return keys;
}

}  // namespace

std::vector<Finding> rank_findings(std::vector<Finding> findings) {
  sort_by(findings, urgency);
  return findings;
}

std::vector<Bug> rank_bugs(const std::vector<Finding>& findings) {
  const std::vector<Finding> ranked = rank_findings(findings);
  std::map<std::string, std::string> key_of_group;
  for (const Finding& finding : ranked) {
    // What is wrong with a damaged file says nothing of a valid one.
    if (const Arguments keys = keys_of(finding); !keys.empty() && !is_of_a_valid_file(finding))
      key_of_group.emplace(finding.group(), keys[0]);
  }
  std::vector<Bug> bugs;
  std::map<std::pair<std::string, std::string>, std::size_t> places;  // by origin and key
  for (const Finding& finding : ranked) {
    Arguments keys = keys_of(finding);
    if (keys.empty())
      keys = {key_of_group.try_emplace(finding.group(), finding.group()).first->second};
    std::size_t place = bugs.size();
    for (const std::string& key : keys) {
      if (const auto found = places.find({finding.origin(), key}); found != places.end())
        place = std::min(place, found->second);
    }
    for (const std::string& key : keys) places.emplace(std::pair{finding.origin(), key}, place);
    if (place == bugs.size()) bugs.push_back({{}, keys[0]});
    Bug& bug = bugs[place];
    bug.findings.push_back(finding);
    for (const std::string& id : published_as(finding)) {
      if (std::count(bug.published.begin(), bug.published.end(), id) == 0)
        bug.published.push_back(id);
    }
  }
  sort_by_urgency(bugs);
  return bugs;
}

void sort_by_urgency(std::vector<Bug>& bugs) {
  sort_by(bugs, [](const Bug& bug) {
    return std::tuple{is_known_fault(bug.lead()), bug.state != "new", !bug.published.empty(),
                      urgency(bug.lead())};
  });
}

std::string place_of_check(const Finding& finding) {
  const Frame* frame = faulting_frame(finding.result.stack);
  // Any function on the stack of a failed call may be the one that drops its error.
  if (finding.result.verdict == Verdict::wrong_value && frame != nullptr) return "";
  if (is_of_a_valid_file(finding)) return frame == nullptr ? "" : frame->function;
  return finding.diagnosis ? finding.diagnosis->check_in : "";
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

std::optional<std::string> owners_version(const Finding& finding) {
  const auto found = finding.library_versions.find(owner_of(finding));
  if (found == finding.library_versions.end()) return {};
  return found->second;
}

std::string describe_versions(const Finding& finding) {
  Arguments parts;
  for (const Sighting& one : oldest_first(finding)) {
    const bool is_newer = is_older(owners_version(finding).value_or(""), one.version);
    const char* state = one.shows_fault        ? (is_newer ? "still in " : "in ")
                        : !one.is_instrumented ? "not seen in "
                        : is_newer             ? "mended in "
                                               : "not in ";
    parts.push_back(state + one.version);
  }
  return joined(parts, ", ");
}

}  // namespace scifuzz::repro
