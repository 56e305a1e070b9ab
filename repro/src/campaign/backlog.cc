#include "campaign/backlog.h"

#include <algorithm>

#include "io/error.h"
#include "io/text.h"
#include "process/parallel.h"

namespace scifuzz::repro {

Backlog::Backlog(const Build& build, const CampaignPlan& plan, FindingStore& store,
                 std::function<bool()> is_enough)
    : build_(build), plan_(plan), store_(store), is_enough_(std::move(is_enough)) {}

bool Backlog::goes_on() {
  const std::scoped_lock lock{mutex_};
  if (const std::uint64_t now = store_.additions(); std::exchange(asked_at_, now) != now)
    has_enough_ = has_enough_ || is_enough_();
  return !has_enough_;
}

Answer Backlog::replay_corpus() {
  Judge judge{build_, plan_.layout, plan_.targets, store_, plan_.limits};
  std::atomic<std::size_t> replayed = 0;
  const Heartbeat heartbeat{
      [&] { show_progress("replaying the corpus: " + counted(replayed, "file")); }};
  for_each_in_parallel(plan_.jobs, plan_.jobs, [&](unsigned /*thread*/, std::size_t /*index*/) {
    Executor executor{build_};
    while (goes_on() && judge.sweep_corpus(executor, Judge::Patience::whole)) ++replayed;
  });
  store_.synchronize();
  if (!goes_on()) return Answer::unknown("not all of the corpus was replayed");
  if (judge.unread_entries() == 0) return Answer::absent();
  return Answer::unknown(counted(judge.unread_entries(), "file") + " of the corpus cannot be read");
}

Answer Backlog::judge_pending(bool is_thorough) {
  // Other campaigns in the folder may go on adding to it.
  std::vector<fs::path> pending = plan_.pending_inputs();
  Executor executor{build_};
  Judge judge{build_, plan_.layout, plan_.targets, store_, plan_.limits};
  for (bool advances = true; advances && !pending.empty() && goes_on();) {
    const std::string doing =
        fmt::format("judging {} left pending", counted(pending.size(), "input"));
    const Heartbeat heartbeat{[&] { show_progress(doing); }};
    while (goes_on() && (judge.judge_next(executor) || judge.judge_slow(executor))) {
    }
    if (is_thorough) judge.forget_the_merely_slow();
    judge.submit_pending();
    store_.synchronize();
    const std::vector<fs::path> left = plan_.pending_inputs();
    const std::set<fs::path> is_left(left.begin(), left.end());
    advances =
        std::erase_if(pending, [&](const fs::path& path) { return !is_left.contains(path); }) != 0;
  }
  if (pending.empty()) return Answer::absent();
  return Answer::unknown(pending.front().string() + " cannot be judged, and may be new");
}

}  // namespace scifuzz::repro
