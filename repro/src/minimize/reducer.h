#pragma once

#include <deque>
#include <functional>
#include <set>
#include <unordered_set>

#include "formats/format_map.h"
#include "io/progress.h"

namespace scifuzz::repro {

std::size_t count_non_zero(Bytes bytes);

// Tries edits on the best file so far, several at once, and keeps those that make it simpler and
// leave it interesting. Simpler is shorter, or as long with fewer or smaller non-zero bytes.
class Reducer {
 public:
  struct Options {
    Mapper map;
    std::function<bool(unsigned thread, Bytes)> is_interesting;
    std::function<void(Bytes)> on_progress;
    unsigned jobs;
    Clock::time_point deadline;
    std::size_t smallest_block = 1;  // that is worth deleting
  };

  // An edit may meet a file that other edits have changed since it was planned.
  struct Attempt {
    std::function<void(Buffer&)> edit;
    std::function<void()> on_failure = {};  // may add narrower attempts to the queue
  };
  using Queue = std::deque<Attempt>;

  Reducer(Buffer start, Options options);

  [[nodiscard]] const Buffer& best() const { return best_; }
  [[nodiscard]] std::size_t smallest_block() const { return options_.smallest_block; }
  [[nodiscard]] FormatMap map(Bytes file) const { return options_.map(file); }

  // Works the queue off from its front. Returns whether any attempt was kept.
  bool work(Queue& queue);

 private:
  void mend_checksums(Buffer& candidate) const;

  Options options_;
  Buffer best_;
  std::set<std::uint64_t> needed_wrong_checksums_;
  std::unordered_set<std::size_t> uninteresting_;
};

// Runs all passes until they gain little, or the deadline is reached.
void reduce(Reducer& reducer);

}  // namespace scifuzz::repro
