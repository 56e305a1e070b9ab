#include "explain/explain.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "builds/catalogue.h"
#include "explain/ancestor.h"
#include "explain/breaches.h"
#include "explain/decoding.h"
#include "explain/search.h"

namespace scifuzz::repro {
namespace {

// A count that is too high makes a field of all of it, and each repair that is planned maps them
// all.
constexpr std::uint64_t most_padding = 2 * kibibyte;

// A library may read zeros beyond the end of a file, so that a field which is cut short, or
// missing, has a value all the same. The cut is cause enough for a refusal, and for a leak on the
// way out.
Buffer with_zeros_read_past_its_end(Trials& trials) {
  const Buffer& input = trials.fault().input;
  if (trials.fault().is_a_refusal() || trials.fault().result.verdict == Verdict::leak ||
      trials.mapper()(input).end_of_file)
    return input;
  Buffer padded = input;
  padded.resize(input.size() + most_padding);
  const FormatMap map = trials.mapper()(padded);
  std::uint64_t end = input.size();
  for (const Field& field : map.fields) {
    if (field.is_integer()) end = std::max(end, field.end());
  }
  padded.resize(end);
  return end > input.size() && trials.shows_fault(padded) ? padded : input;
}

void sort_by_oddness(Cause& cause, const Norms& norms, Mapper mapper, Bytes failing) {
  const FormatMap map = mapper(failing, Purpose::explaining);
  const std::vector<double> odd = norms.oddness(map, failing);
  const auto oddness = [&](const Culprit& culprit) {
    const Field* field = map.field_at(culprit.place.offset);
    return field == nullptr ? 0 : odd[static_cast<std::size_t>(field - map.fields.data())];
  };
  std::stable_sort(cause.begin(), cause.end(),
                   [&](const Culprit& a, const Culprit& b) { return oddness(a) > oddness(b); });
}

// The same with the input's other differences kept, where undoing just those fields mends it.
std::optional<Descent> of_the_input(Trials& trials, const std::optional<Descent>& descent) {
  if (!descent) return {};
  const Buffer& input = trials.fault().input;
  Buffer mended = undo_only(*descent, trials.mapper(), input);
  if (!reads(trials.run(mended)) || !trials.confirms(mended)) return {};
  return Descent{input, std::move(mended), descent->fields};
}

std::optional<Explanation> explain_descent(Trials& trials, const Norms& norms,
                                           const ExplainOptions& options,
                                           const std::optional<Descent>& descent) {
  if (!descent) return {};
  const std::optional<Cause> cause = cause_of(*descent, trials.mapper());
  const std::optional<Descent> own = cause ? of_the_input(trials, descent) : std::nullopt;
  if (!own && !options.may_simplify) return {};
  const Buffer& failing = own ? own->failing : descent->failing;
  if (!cause) return search_repairs(trials, failing, norms, Effort::whole);
  // A part that came from another file may have been damaged in turn.
  if (descent->fields.size() > 1) {
    if (auto finer = search_repairs(trials, failing, norms, Effort::obvious)) return finer;
  }
  Explanation explanation{*cause, failing, own ? own->mended : descent->mended};
  sort_by_oddness(explanation.cause, norms, trials.mapper(), failing);
  return explanation;
}

// Learning them takes longer than many a search.
const Norms& norms_for(const Build& build, const std::string& target) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::vector<fs::path>>, Norms> learnt;
  const std::vector<fs::path> files = valid_files_for(build, target);
  const std::scoped_lock lock{mutex};
  return learnt.try_emplace({target, files}, format_of(target).map, files).first->second;
}

CauseSearch search(Trials& trials, const Build& build, const ExplainOptions& options) {
  const Fault& fault = trials.fault();
  if (as_text(options.ancestor) == as_text(fault.input) && !fault.input.empty() &&
      rules_broken(trials.mapper(), fault.input).empty())
    return {.valid_file = fault.input};
  const std::optional<Descent> descent =
      options.ancestor.empty() ? std::nullopt : undo_differences(trials, options.ancestor);
  const Buffer padded = with_zeros_read_past_its_end(trials);
  std::optional<Culprit> needed;
  if (!format_of(fault.target).rules.empty()) {
    const std::optional<Descent> own =
        options.may_simplify ? descent : of_the_input(trials, descent);
    RuleSearch rules = search_breaches(trials, own ? own->failing : padded, own);
    if (rules.found) return {std::move(rules.found)};
    if (rules.breaks_none && shows_without_encoded_values(trials, rules.failing))
      return {.valid_file = std::move(rules.failing)};
    if (rules.failing.size() == padded.size()) needed = rules.needed;
  }
  const Norms& norms = norms_for(build, fault.target);
  std::optional<Explanation> found = explain_descent(trials, norms, options, descent);
  if (!found) found = search_repairs(trials, padded, norms, Effort::whole);
  if (found) name_rules(*found, trials.mapper());
  // The repair that makes it read may only have hidden that breach.
  if (found && needed && found->failing == padded) found->cause = {*needed};
  if (!found && needed) return {.unmended = Explanation{{*needed}, padded, {}}};
  return {found, !found && trials.is_over()};
}

}  // namespace

std::vector<fs::path> valid_files_for(const Build& build, const std::string& target) {
  const Arguments alike = related_targets(target);
  std::vector<fs::path> files;
  for (const Target& built : build.targets) {
    if (std::count(alike.begin(), alike.end(), built.name) == 0) continue;
    for (fs::path& seed : built.seeds()) {
      if (std::count(files.begin(), files.end(), seed) == 0) files.push_back(std::move(seed));
    }
  }
  return files;
}

CauseSearch explain(const Fault& fault, std::span<Executor> executors,
                    const ExplainOptions& options) {
  if (!fault.is_of_a_damaged_file()) return {};
  Trials trials{fault, executors, options.time};
  CauseSearch result = search(trials, executors[0].build(), options);
  const Buffer& failing = result.found        ? result.found->failing
                          : result.valid_file ? *result.valid_file
                                              : fault.input;
  if (failing != fault.input && !trials.confirms_fault(failing))
    result = search(trials, executors[0].build(), options);
  if (std::optional<Explanation>& explanation = result.found ? result.found : result.unmended) {
    for (Culprit& culprit : explanation->cause)
      culprit.decoded_at = where_decoded(fault, executors[0], explanation->failing, culprit.place);
  }
  return result;
}

}  // namespace scifuzz::repro
