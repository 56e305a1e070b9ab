#include "process/work_queue.h"

#include <algorithm>
#include <numeric>

#include "process/parallel.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t place_of(Pace pace) { return static_cast<std::size_t>(pace); }

}  // namespace

void WorkQueue::add(Pace pace, Work work) {
  const std::scoped_lock lock{mutex_};
  waiting_[place_of(pace)].push_back(std::move(work));
  changed_.notify_all();
}

std::optional<std::pair<Pace, WorkQueue::Work>> WorkQueue::take(unsigned jobs) {
  std::unique_lock lock{mutex_};
  const auto waits = [&](Pace pace) { return !waiting_[place_of(pace)].empty(); };
  const auto any_waits = [&] {
    return waits(Pace::urgent) || waits(Pace::quick) || waits(Pace::slow);
  };
  changed_.wait(lock, [&] {
    return any_waits() || std::accumulate(running_.begin(), running_.end(), 0U) == 0;
  });
  if (has_failed_ || !any_waits()) return {};
  const bool is_slow_works_turn =
      waits(Pace::slow) && (!waits(Pace::quick) || running_[place_of(Pace::slow)] < jobs / 2);
  const Pace pace = waits(Pace::urgent)  ? Pace::urgent
                    : is_slow_works_turn ? Pace::slow
                                         : Pace::quick;
  Work work = std::move(waiting_[place_of(pace)].front());
  waiting_[place_of(pace)].pop_front();
  ++running_[place_of(pace)];
  return std::pair{pace, std::move(work)};
}

void WorkQueue::note_end(Pace pace, bool has_failed) {
  const std::scoped_lock lock{mutex_};
  --running_[place_of(pace)];
  has_failed_ |= has_failed;
  changed_.notify_all();
}

void WorkQueue::run(unsigned jobs) {
  for_each_in_parallel(jobs, jobs, [&](unsigned thread, std::size_t /*index*/) {
    while (const auto next = take(jobs)) {
      try {
        next->second(thread);
      } catch (...) {
        note_end(next->first, true);
        throw;
      }
      note_end(next->first, false);
    }
  });
}

}  // namespace scifuzz::repro
