#include "fixes/near_search.h"

#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "campaign/campaign.h"
#include "exec/recipes.h"
#include "explain/explain.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "process/parallel.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t batch_size = 32;
constexpr std::size_t most_starts = 100;
constexpr Seconds patience{0.5};
constexpr Seconds time_for_leaks{20};
constexpr Seconds time_for_a_cause{5};
constexpr std::uint64_t bytes_around_the_cause = 48;
// For a hang, of which the usual limit would allow only a few.
constexpr Seconds longest_replay{5};

Fault with_short_limit(Fault fault) {
  fault.limits.time = std::min(fault.limits.time, longest_replay);
  return fault;
}

// A tree of another version has other bugs than the set, whatever its patch does.
bool are_of_one_version(const Build& one, const Build& other) {
  const auto number = [](const Library& library) {
    return library.version.substr(0, library.version.find(' '));
  };
  return std::all_of(one.libraries.begin(), one.libraries.end(), [&](const Library& library) {
    const Library* twin = other.library(library.name);
    return twin != nullptr && number(*twin) == number(library);
  });
}

}  // namespace

NearSearch::NearSearch(const Fault& fault, const std::optional<Explanation>& explanation,
                       Executor& before, std::span<Executor> after)
    : fault_(fault),
      explanation_(explanation),
      before_(before),
      after_(after),
      starts_{recipe_of(fault.input)} {
  if (Fault seen = fault; seen.reproduce(before)) unpatched_ = seen.result;
  if (explanation) starts_.insert(starts_.end(), {explanation->failing, explanation->mended});
}

// One function can have several bugs. Lines move with a patch, so they are compared without it.
bool NearSearch::is_same_place(const Result& unpatched) const {
  if (!unpatched_ || !is_fatal(unpatched_->verdict)) return true;
  const Frame* known = faulting_frame(unpatched_->stack);
  const Frame* found = faulting_frame(unpatched.stack);
  return known == nullptr || (found != nullptr && found->location == known->location);
}

// One line can fail for several bugs. With the same harm, as for a fill value of the wrong type and
// one that is too long, the patch has missed a case all the same.
bool NearSearch::is_another_rules_bug(const Buffer& file, const Result& now) {
  if (!explanation_ || explanation_->cause.at(0).rule.empty() ||
      harm_of(now) == harm_of(fault_.result))
    return false;
  const CauseSearch other =
      explain({fault_.target, file, now, fault_.limits}, after_, {time_for_a_cause});
  return other.explanation() &&
         std::ranges::none_of(other.explanation()->cause, [&](const Culprit& culprit) {
           return culprit.rule.empty() ||
                  std::ranges::count(explanation_->cause, culprit.rule, &Culprit::rule) != 0;
         });
}

// `briefly` is what a short trial on the patched build came to. Most files that are slow there are
// as slow without the patch.
bool NearSearch::is_worth_judging(const Buffer& file, Verdict briefly) {
  return is_fatal(briefly) || briefly == fault_.result.verdict ||
         (briefly == Verdict::timeout &&
          !is_finding(fault_.try_briefly(before_, file, patience / 2).verdict));
}

std::optional<Proof> NearSearch::judge(const Buffer& file, Kinship kinship) {
  const Fault brief = with_short_limit(fault_);
  const Result now = brief.run(after_[0], file);
  if (!is_fatal(now.verdict) && now.verdict != fault_.result.verdict &&
      now.verdict != Verdict::timeout)
    return {};
  const Result then = brief.run(before_, file);
  // A hang must outlast the whole limit to count.
  const auto counts = [&] {
    return now.verdict != Verdict::timeout || fault_.run(after_[0], file).verdict == now.verdict;
  };
  const bool is_kin = kinship != Kinship::none && harm_of(now) == harm_of(fault_.result);
  if (fault_.is_shown_by(now) &&
      (is_kin || !is_finding(then.verdict) ||
       (is_same_place(then) && !is_another_rules_bug(file, now))) &&
      counts()) {
    return Proof{file, "another file still shows " + now.signature};
  }
  if (is_kin && kinship == Kinship::same_cause && counts()) {
    return Proof{file, "the same cause still gives " + now.signature};
  }
  const bool is_new =
      !is_finding(then.verdict) && are_of_one_version(before_.build(), after_[0].build());
  if (is_new && (now.verdict == Verdict::timeout
                     ? counts()
                     : is_fatal(now.verdict) && is_fatal(brief.run(after_[0], file).verdict)))
    return Proof{file, "the patch brings " + now.signature};
  return {};
}

// A check that refuses the file takes the library's way out of an error, which may always have
// leaked.
void NearSearch::drop_known_leaks(std::set<std::string>& leaks, const Buffer& input) {
  const Clock::time_point started = Clock::now();
  const auto look_at = [&](Bytes file) {
    show_progress("looking for that leak without the patch");
    const Result then = before_.run({fault_.target, file, fault_.limits, {}, patience});
    for (const std::string& leak : then.leaks) leaks.erase(leak);
    return !leaks.empty() && since(started) < time_for_leaks;
  };
  const Mapper mapper = format_of(fault_.target).map;
  const Buffer& sound = explanation_ ? explanation_->mended : input;
  // Damage close to the cause is met at about the same point.
  const std::uint64_t centre = explanation_ ? explanation_->cause.at(0).place.offset : 0;
  bool goes_on = look_at(sound);
  for (std::uint64_t step = 0; goes_on && step < 2 * bytes_around_the_cause; ++step) {
    const std::uint64_t at = step % 2 == 0 ? centre + step / 2 : centre - 1 - step / 2;
    if (at >= sound.size()) continue;
    Buffer changed = sound;
    changed[at] ^= 0xff;
    goes_on = look_at(sealed(mapper, std::move(changed))) && look_at(Bytes{sound}.first(at));
  }
  if (!goes_on || !explanation_) return;
  for_each_neighbour(*explanation_, mapper, valid_files_for(before_.build(), fault_.target),
                     [&](const Neighbouring& neighbour) { return look_at(neighbour.file); });
}

std::optional<Proof> NearSearch::try_own_file(const Buffer& input) {
  // A round trip avoids the known faults, which are other bugs.
  Result now = fault_.needs_check
                   ? fault_.run(after_[0], input)
                   : after_[0].run({fault_.target, input, fault_.limits, {.mutes = true}});
  // `check` gives the first of several wrong values, and the others are other bugs too.
  if (!is_finding(now.verdict) || (fault_.needs_check && now.verdict == Verdict::wrong_value))
    return {};
  if (now.verdict != Verdict::leak) return Proof{input, "the file now shows " + now.signature};
  drop_known_leaks(now.leaks, input);
  if (now.leaks.empty()) return {};
  return Proof{input, "the file now shows a " + *now.leaks.begin() +
                          ", which no file does without the patch"};
}

std::optional<Proof> NearSearch::try_neighbours(Seconds time) {
  if (!explanation_) return {};
  const Clock::time_point started = Clock::now();
  std::optional<Proof> proof;
  std::vector<Neighbouring> batch;
  const auto try_batch = [&] {
    std::vector<Result> results(batch.size());
    for_each_in_parallel(batch.size(), static_cast<unsigned>(after_.size()),
                         [&](unsigned thread, std::size_t index) {
                           results[index] =
                               fault_.try_briefly(after_[thread], batch[index].file, patience);
                         });
    for (std::size_t index = 0; index < batch.size() && !proof && since(started) < time; ++index) {
      const Verdict verdict = results[index].verdict;
      ++neighbours_;
      if (verdict == Verdict::ok && starts_.size() < most_starts)
        starts_.push_back(batch[index].file);
      if (is_worth_judging(batch[index].file, verdict))
        proof = judge(batch[index].file, batch[index].kinship);
    }
    batch.clear();
    show_progress(fmt::format("searching near the fault: {}", counted(neighbours_, "file")));
  };
  for_each_neighbour(*explanation_, format_of(fault_.target).map,
                     valid_files_for(after_[0].build(), fault_.target),
                     [&](Neighbouring neighbour) {
                       batch.push_back(std::move(neighbour));
                       if (batch.size() == batch_size) try_batch();
                       return !proof && since(started) < time;
                     });
  if (!proof) try_batch();
  return proof;
}

std::optional<Proof> NearSearch::try_campaign(Seconds time) {
  // No target sees what only `check` does.
  has_fuzzed_ = fault_.needs_check || time <= Seconds::zero();
  if (has_fuzzed_) return {};
  const Build& build = after_[0].build();
  const ScratchFolder scratch;
  const CampaignPlan plan{{scratch.path()},
                          {build.target(fault_.target)},
                          time,
                          static_cast<unsigned>(after_.size()),
                          fault_.limits,
                          true};
  fs::create_directories(plan.layout.corpus(fault_.target));
  for (const Buffer& start : starts_)
    write_file(plan.layout.corpus(fault_.target) / fingerprint(start), start);
  FindingStore store{plan.layout.findings()};
  const Clock::time_point started = Clock::now();
  const TargetSummary summary = run_campaign(build, plan, store).at(0);
  fuzzed_ = summary.executions;
  has_fuzzed_ = summary.has_mutated;
  if (since(started) < time) throw Interrupted{};

  std::vector<fs::path> inputs;
  for (const Finding& finding : store.all()) {
    if (finding.flaky) continue;
    inputs.push_back(store.folder_of(finding.id) / "original");
    // Another bug in the same function may have been seen first.
    if (!fault_.is_shown_by(finding.result)) continue;
    for (fs::path& other : list_folder(store.folder_of(finding.id) / "others"))
      inputs.push_back(std::move(other));
  }
  // So short a campaign leaves the slow inputs unjudged, and on a busy machine some crashes.
  for (const fs::path& input : plan.pending_inputs()) {
    const Buffer file = read_file(input);
    if (is_worth_judging(file, fault_.try_briefly(after_[0], file, patience).verdict))
      inputs.push_back(input);
  }
  for (const fs::path& input : inputs) {
    if (std::optional<Proof> proof = judge(read_file(input), Kinship::none)) return proof;
  }
  return {};
}

std::string NearSearch::summary() const {
  return fmt::format("{} near it{}, {}", counted(neighbours_, "file"),
                     explanation_ ? "" : " (no cause is known)", counted(fuzzed_, "fuzzed input"));
}

}  // namespace scifuzz::repro
