#include "findings/published.h"

#include <algorithm>
#include <mutex>

#include "builds/catalogue.h"
#include "findings/bugs.h"
#include "io/json.h"
#include "verdict/harm.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr int format_version = 1;

std::vector<PublishedBug> bugs_in(const Json& stored) {
  std::vector<PublishedBug> bugs;
  for (const Json& entry : stored.at("bugs")) {
    const auto text = [&](const char* key) {
      return entry.at(key).is_null() ? "" : entry.at(key).get<std::string>();
    };
    bugs.push_back({entry.at("ids"), entry.at("faults"), entry.at("functions"),
                    entry.at("mended_at"), text("rule"),
                    text("mended_in") == "development" ? "" : text("mended_in"),
                    entry.value("left_out", "")});
  }
  return bugs;
}

bool has(const Arguments& words, const std::string& word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// The function that faults, or the one that should check the file.
bool is_at_the_fix(const PublishedBug& bug, const Finding& finding) {
  const Frame* faulting = faulting_frame(finding.result.stack);
  return has(bug.mended_at, place_of_check(finding)) ||
         (faulting != nullptr && has(bug.mended_at, faulting->function));
}

// A fix in code that the file does not pass through cannot have mended it.
bool passes_the_fix(const PublishedBug& bug, const Finding& finding) {
  Arguments passed = functions_of(finding.result.signature);
  for (const Frame& frame : finding.result.stack) passed.push_back(frame.function);
  for (const Culprit& culprit : finding.diagnosis ? finding.diagnosis->cause : Cause{}) {
    for (const Frame& frame : culprit.decoded_at) passed.push_back(frame.function);
  }
  return std::ranges::find_first_of(passed, bug.mended_at) != passed.end();
}

}  // namespace

// A caller counts only if the fix is in the signature too.
bool faults_alike(const PublishedBug& bug, const Result& result) {
  const Frame* faulting = faulting_frame(result.stack);
  if (faulting != nullptr && has(bug.functions, faulting->function)) return true;
  const Arguments functions = functions_of(result.signature);
  const auto is_mended = [&](const std::string& name) { return has(bug.mended_at, name); };
  return (!functions.empty() && has(bug.functions, functions[0])) ||
         (functions.size() > 1 && has(bug.functions, functions[1]) &&
          std::any_of(functions.begin(), functions.end(), is_mended));
}

bool PublishedBug::affects(const std::string& version) const {
  return mended_in.empty() || is_older(version, mended_in);
}

const std::vector<PublishedBug>& published_bugs(const std::string& library) {
  static std::mutex mutex;
  static std::map<std::string, std::vector<PublishedBug>> lists;
  const std::scoped_lock lock{mutex};
  const auto [place, is_new] = lists.try_emplace(library);
  const std::vector<const Declaration*> declared = library_and_its_needs(library);
  if (is_new && !declared.empty() && fs::exists(declared[0]->folder / "published.json"))
    place->second = read_stored(declared[0]->folder / "published.json", format_version, bugs_in);
  return place->second;
}

std::string kind_of_fault(const Result& result) {
  return result.verdict == Verdict::crash ? result.signature.substr(0, result.signature.find(' '))
                                          : std::string(name_of(result.verdict));
}

bool fits_the_versions(const PublishedBug& bug, const Finding& finding) {
  const std::optional<std::string> version = owners_version(finding);
  const auto outlives_the_fix = [&](const Sighting& one) {
    return one.shows_fault && !bug.affects(one.version);
  };
  return version && bug.affects(*version) &&
         !(finding.diagnosis &&
           std::ranges::any_of(finding.diagnosis->sightings, outlives_the_fix));
}

// A wrong match keeps a bug out of the report, so it takes two signs, and none against it.
bool is_probably(const PublishedBug& bug, const Finding& finding) {
  if (!bug.left_out.empty() || !fits_the_versions(bug, finding)) return false;
  const bool has_a_cause = finding.diagnosis && !finding.diagnosis->cause.empty();
  const std::string rule = has_a_cause ? finding.diagnosis->cause[0].rule : "";
  const bool breaks_its_rule = !rule.empty() && rule == bug.rule;
  if (!bug.rule.empty() && (is_of_a_valid_file(finding) || (!rule.empty() && !breaks_its_rule)))
    return false;
  const Result& result = finding.result;
  if (!(bug.faults.empty() ? breaks_its_rule && is_fatal(result.verdict)
                           : has(bug.faults, kind_of_fault(result))))
    return false;
  // A fix often checks only the case that was reported, so a named function must be this one.
  if (bug.functions.empty()) return breaks_its_rule && is_at_the_fix(bug, finding);
  return faults_alike(bug, result) &&
         (breaks_its_rule || bug.mended_at.empty() || passes_the_fix(bug, finding));
}

Arguments published_as(const Finding& finding) {
  Arguments ids;
  for (const PublishedBug& bug : published_bugs(owner_of(finding))) {
    if (!is_probably(bug, finding)) continue;
    ids.insert(faults_alike(bug, finding.result) ? ids.begin() : ids.end(), bug.ids.begin(),
               bug.ids.end());
  }
  return ids;
}

}  // namespace scifuzz::repro
