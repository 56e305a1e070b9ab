#include "minimize/reducer.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "process/interrupt.h"
#include "process/parallel.h"

namespace scifuzz::repro {
namespace {

bool is_simpler(Bytes candidate, Bytes best) {
  if (candidate.size() != best.size()) return candidate.size() < best.size();
  const auto weight = [](Bytes file) {
    return std::pair{count_non_zero(file), std::accumulate(file.begin(), file.end(), 0ULL)};
  };
  return weight(candidate) < weight(best);
}

}  // namespace

std::size_t count_non_zero(Bytes bytes) {
  return bytes.size() - static_cast<std::size_t>(std::count(bytes.begin(), bytes.end(), 0));
}

Reducer::Reducer(Buffer start, Options options)
    : options_(std::move(options)), best_(std::move(start)) {
  Buffer mended = best_;
  mend_checksums(mended);
  if (mended == best_ || options_.is_interesting(0, mended)) {
    best_ = std::move(mended);
    return;
  }
  // The bug is on the way out of a failed checksum.
  const FormatMap layout = map(best_);
  for (const Checksum& checksum : layout.checksums) {
    if (!layout.is_right(best_, checksum)) needed_wrong_checksums_.insert(checksum.field.offset);
  }
}

void Reducer::mend_checksums(Buffer& candidate) const {
  const FormatMap layout = map(candidate);
  for (const Checksum& checksum : layout.checksums) {
    if (!needed_wrong_checksums_.contains(checksum.field.offset))
      layout.repair(candidate, checksum);
  }
}

bool Reducer::work(Queue& queue) {
  struct Trial {
    Attempt attempt;
    Buffer candidate;
    bool interesting = false;
  };
  bool improved = false;
  while (!queue.empty() && Clock::now() < options_.deadline) {
    if (stop_requested()) throw Interrupted{};
    std::vector<Trial> trials;
    while (trials.size() < options_.jobs && !queue.empty()) {
      Trial trial{std::move(queue.front()), best_};
      queue.pop_front();
      trial.attempt.edit(trial.candidate);
      mend_checksums(trial.candidate);
      if (trial.candidate == best_) continue;
      if (is_simpler(trial.candidate, best_) &&
          !uninteresting_.contains(hash_of(trial.candidate))) {
        trials.push_back(std::move(trial));
      } else if (trial.attempt.on_failure) {
        trial.attempt.on_failure();
      }
    }
    for_each_in_parallel(trials.size(), options_.jobs, [&](unsigned thread, std::size_t index) {
      trials[index].interesting = options_.is_interesting(thread, trials[index].candidate);
    });

    // Backwards, so that what goes back to the front of the queue keeps its order.
    const auto winner =
        std::find_if(trials.begin(), trials.end(), std::mem_fn(&Trial::interesting));
    for (auto trial = trials.end(); trial != trials.begin();) {
      if (--trial == winner) continue;
      if (trial->interesting) {
        queue.push_front(std::move(trial->attempt));
        continue;
      }
      uninteresting_.insert(hash_of(trial->candidate));
      if (trial->attempt.on_failure) trial->attempt.on_failure();
    }
    if (winner == trials.end()) continue;
    best_ = std::move(winner->candidate);
    improved = true;
    options_.on_progress(best_);
  }
  return improved;
}

}  // namespace scifuzz::repro
