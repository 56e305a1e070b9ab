#include "fixes/near_search.h"

#include <fmt/format.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "campaign/campaign.h"
#include "explain/explain.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "process/parallel.h"
#include "replay/recipes.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t batch_size = 32;
constexpr std::size_t most_starts = 100;
constexpr Seconds patience{0.5};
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
                       Probe& before, std::span<Probe> after)
    : fault_(fault),
      explanation_(explanation),
      before_(before),
      after_(after),
      starts_{recipe_of(fault.input)} {
  if (Fault seen = fault; before.sees(seen)) unpatched_ = seen.result;
  if (explanation) starts_.insert(starts_.end(), {explanation->failing, explanation->mended});
}

// One function can have several bugs. Lines move with a patch, so they are compared without it.
bool NearSearch::is_same_place(const Result& unpatched) const {
  if (!unpatched_ || !is_fatal(unpatched_->verdict)) return true;
  const Frame* known = faulting_frame(unpatched_->stack);
  const Frame* found = faulting_frame(unpatched.stack);
  return known == nullptr || (found != nullptr && found->location == known->location);
}

std::optional<Proof> NearSearch::judge(const Buffer& file, Kinship kinship) {
  const Fault brief = with_short_limit(fault_);
  const Result now = after_[0].replay(brief, file);
  if (!is_fatal(now.verdict) && now.verdict != fault_.result.verdict) return {};
  const Result then = before_.replay(brief, file);
  // A hang must outlast the whole limit to count.
  const auto counts = [&] {
    return now.verdict != Verdict::timeout || after_[0].replay(fault_, file).verdict == now.verdict;
  };
  const bool is_kin = kinship != Kinship::none && harm_of(now) == harm_of(fault_.result);
  if (fault_.is_shown_by(now) && (is_kin || is_same_place(then) || !is_finding(then.verdict)) &&
      counts()) {
    return Proof{file, "another file still shows " + now.signature};
  }
  if (is_kin && kinship == Kinship::same_cause && counts()) {
    return Proof{file, "the same cause still gives " + now.signature};
  }
  const bool is_new = is_fatal(now.verdict) && !is_finding(then.verdict) &&
                      are_of_one_version(before_.build(), after_[0].build());
  if (is_new && is_fatal(after_[0].replay(brief, file).verdict))
    return Proof{file, "the patch brings " + now.signature};
  return {};
}

std::optional<Proof> NearSearch::try_input(const Buffer& input) {
  const Result now = after_[0].replay(with_short_limit(fault_), input);
  // With nothing else wrong in the file, the fault has only moved.
  if (is_fatal(now.verdict) && explanation_ && input == explanation_->failing)
    return Proof{input, "the file now shows " + now.signature};
  return judge(input, Kinship::none);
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
                               after_[thread].try_briefly(fault_, batch[index].file, patience);
                         });
    for (std::size_t index = 0; index < batch.size() && !proof && since(started) < time; ++index) {
      const Verdict verdict = results[index].verdict;
      ++neighbours_;
      if (verdict == Verdict::ok && starts_.size() < most_starts)
        starts_.push_back(batch[index].file);
      if (is_fatal(verdict) || verdict == fault_.result.verdict)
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
  if (fault_.needs_check || time <= Seconds::zero()) return {};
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
  fuzzed_ = run_campaign(build, plan, store).at(0).executions;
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
    if (fault_.is_shown_by(after_[0].try_briefly(fault_, read_file(input), patience)))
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
