#include "campaign/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include <set>
#include <thread>

#include "builds/catalogue.h"
#include "campaign/judge.h"
#include "campaign/prune.h"
#include "campaign/refine.h"
#include "campaign/retries.h"
#include "campaign/time_share.h"
#include "campaign/tracks.h"
#include "engines/fuzzer.h"
#include "findings/history.h"
#include "io/text.h"
#include "process/interrupt.h"

namespace scifuzz::repro {
namespace {

// Shares of the fuzzers' processor time.
constexpr double slow_judging_share = 0.06;
constexpr double sweep_share = 0.03;
constexpr double minimizing_share = 0.08;

// Of the wall time, after it is up, for the libraries that judge what an explorer has found.
constexpr double catching_up_share = 0.1;

// Most findings need less. `repro minimize` on a finding's folder goes on from there.
constexpr Seconds minimizing_time{20};

// One finding can take as long as a short campaign's whole share, and `triage` is soon at hand.
constexpr Seconds longest_without_minimizing{600};

// With fewer cores than targets, the targets take turns within a round of at most this long.
constexpr Seconds longest_round{3600};

// Pruning costs a run of every entry, which a young corpus is not worth, least of all in a short
// campaign.
constexpr std::size_t entries_to_spare = 5000;
constexpr std::size_t entries_to_spare_in_a_hurry = 15'000;
constexpr Seconds between_prunings{300};
constexpr std::uint64_t inputs_of_a_start = 20'000;
constexpr Seconds last_confirmations{2};
constexpr std::chrono::milliseconds idle_pause{50};

class Campaign {
 public:
  Campaign(const Build& build, const CampaignPlan& plan, FindingStore& store)
      : build_(build),
        plan_(plan),
        store_(store),
        judge_(build, plan.layout, plan.targets, store, plan.limits, !plan.is_throwaway),
        history_(plan.layout.history()),
        tracks_(plan_tracks(build, plan)) {}

  std::vector<TargetSummary> run() {
    for (unsigned lane = 0; lane < plan_.jobs; ++lane) start([this, lane] { fuzz(lane); });
    start_side_job(plan_.jobs, [this](Executor& executor) { return judge_.judge_next(executor); });
    // A hang takes the whole limit to confirm. In a shorter campaign it waits for a longer one.
    if (plan_.time == Seconds::zero() ||
        plan_.time * plan_.jobs * slow_judging_share >= plan_.limits.time) {
      start_side_job(slow_judging_share,
                     [this](Executor& executor) { return judge_.judge_slow(executor); });
    }
    start_side_job(plan_.explorer != nullptr ? plan_.jobs : sweep_share,
                   [this](Executor& executor) { return judge_.sweep_corpus(executor); });
    if (!plan_.is_throwaway && !is_short()) {
      start_side_job(minimizing_share,
                     [this](Executor& executor) { return refine_next(executor); });
    }
    start([this] { prune(); });
    start([this] { watch(); });
    for (std::future<void>& thread : threads_) thread.wait();
    withdraw_stop();
    store_.synchronize();
    for (std::future<void>& thread : threads_) thread.get();
    note_history();

    std::vector<TargetSummary> summaries;
    for (const Track& track : tracks_) {
      const Counters& counters = track.counters;
      summaries.push_back({track.target, counters.executions, counters.opened, counters.edges,
                           counters.most_resident, track.is_blind(), counters.has_mutated});
    }
    return summaries;
  }

 private:
  [[nodiscard]] bool is_short() const {
    return plan_.time > Seconds::zero() && plan_.time <= longest_without_minimizing;
  }

  [[nodiscard]] bool is_over() const {
    return stop_requested() || (plan_.time > Seconds::zero() && since(started_) >= plan_.time);
  }

  void start(std::function<void()> work) {
    threads_.push_back(std::async(std::launch::async, [work = std::move(work)] {
      try {
        work();
      } catch (const Interrupted&) {
        // What was being judged is still pending.
      } catch (...) {
        request_stop();
        throw;
      }
    }));
  }

  void start_side_job(double share, std::function<bool(Executor&)> step) {
    start([this, share, step = std::move(step)] {
      Executor executor{build_};
      TimeShare time{share * plan_.jobs};
      Retries retries;  // What it fails on stays unjudged.
      while (!stop_requested()) {
        if (!retries.attempt([&] { return time.spend([&] { return step(executor); }); }))
          std::this_thread::sleep_for(idle_pause);
      }
    });
  }

  void fuzz(unsigned lane) {
    std::vector<std::size_t> shares;
    shares.reserve(tracks_.size());
    for (const Track& track : tracks_) shares.push_back(format_of(track.target).shares);
    const std::vector<std::size_t> turns = turns_of(lane, plan_.jobs, shares);
    const Seconds round =
        plan_.time > Seconds::zero() ? std::min(plan_.time, longest_round) : longest_round;
    const auto current_track = [&] {
      const auto turn = static_cast<std::size_t>(since(started_) / round * double(turns.size()));
      return &tracks_[turns[turn % turns.size()]];
    };
    Retries retries;
    while (!is_over()) {
      Track& track = *current_track();
      const auto submit = [&](Candidate candidate) {
        candidate.is_foreign = &track.build != &build_;
        judge_.submit(candidate);
      };
      const std::uint64_t before = track.counters.executions;
      retries.attempt([&] {
        run_fuzzer({track.build, plan_.layout, track.target, track.counters, submit,
                    [&] { return is_over() || current_track() != &track; }, track.corpus,
                    track.unswept});
        return true;
      });
      // A fuzzer that fails only now and then has no failures in a row.
      if (track.counters.has_mutated && track.counters.executions > before + inputs_of_a_start)
        retries.note_progress();
    }
    retries.finish();
  }

  void prune() const {
    Retries retries;
    while (!stop_requested()) {
      retries.attempt([&] {
        for (const Target& target : plan_.targets)
          prune_if_due(tracks_[0].build, plan_.layout, target.name,
                       is_short() ? entries_to_spare_in_a_hurry : entries_to_spare);
        return true;
      });
      const Clock::time_point checked = Clock::now();
      while (!stop_requested() && since(checked) < between_prunings) {
        std::this_thread::sleep_for(idle_pause);
      }
    }
  }

  // Crashes come first, and hangs, which take longest, last.
  bool refine_next(Executor& executor) {
    std::vector<Finding> findings = store_.all();
    std::stable_partition(findings.begin(), findings.end(), [](const Finding& finding) {
      return finding.result.verdict != Verdict::timeout;
    });
    for (const Finding& finding : findings) {
      const bool is_ours =
          finding.is_of(build_) &&
          std::any_of(plan_.targets.begin(), plan_.targets.end(),
                      [&](const Target& target) { return target.name == finding.target; });
      if (finding.minimized || finding.flaky || !is_ours || !refined_.insert(finding.id).second)
        continue;
      // Another campaign may have done it, or the user removed it.
      const std::optional<Finding> current = store_.reread(finding.id);
      if (!current || current->minimized) continue;
      refine_finding(store_, *current, {&executor, 1}, minimizing_time);
      return true;
    }
    return false;
  }

  void watch() {
    Seconds next_history{0};
    while (!is_over()) {
      std::this_thread::sleep_for(idle_pause);
      if (since(started_) < next_status_) continue;
      next_status_ += Seconds{1};
      store_.synchronize();
      show_status();
      if (since(started_) < next_history) continue;
      // Ever more rarely, so that months of running take little room.
      next_history = since(started_) * 1.02 + Seconds{1};
      note_history();
    }
    const Clock::time_point ended = Clock::now();
    const Seconds grace =
        std::max(last_confirmations,
                 plan_.explorer != nullptr ? plan_.time * catching_up_share : Seconds{0});
    do {
      std::this_thread::sleep_for(4 * idle_pause);
    } while (!stop_requested() && judge_.has_work_waiting() && since(ended) < grace);
    request_stop();
  }

  void show_status() const {
    std::uint64_t executions = 0;
    std::string edges;
    for (const Track& track : tracks_) {
      executions += track.counters.executions;
      if (!track.is_blind())
        edges += fmt::format(" {} {}", track.target, track.counters.edges.load());
    }
    const double elapsed = since(started_).count();
    const std::string of = plan_.time.count() > 0 ? fmt::format("/{:g}", plan_.time.count()) : "";
    show_progress(fmt::format("{:.0f}{} s | {:.0f} inputs/s | {} | edges:{}", elapsed, of,
                              static_cast<double>(executions) / elapsed,
                              counted(store_.all().size(), "finding"), edges));
  }

  void note_history() const {
    for (const Track& track : tracks_) {
      const Counters& counters = track.counters;
      if (counters.edges != 0) history_.append(track.target, counters.executions, counters.edges);
    }
  }

  const Build& build_;
  const CampaignPlan& plan_;
  FindingStore& store_;
  Judge judge_;
  HistoryWriter history_;
  std::deque<Track> tracks_;
  std::set<std::string> refined_;
  Clock::time_point started_ = Clock::now();
  Seconds next_status_{1};
  std::vector<std::future<void>> threads_;
};

}  // namespace

std::vector<fs::path> CampaignPlan::pending_inputs() const {
  std::vector<fs::path> all;
  for (const Target& target : targets) {
    for (fs::path& path : layout.pending_inputs(target.name)) all.push_back(std::move(path));
  }
  return all;
}

std::vector<TargetSummary> run_campaign(const Build& build, const CampaignPlan& plan,
                                        FindingStore& store) {
  return Campaign{build, plan, store}.run();
}

}  // namespace scifuzz::repro
