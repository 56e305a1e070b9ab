#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>

namespace scifuzz::repro {

enum class Pace { urgent, quick, slow };

// Urgent work goes first. Slow work then gets half of the threads for as long as quick work waits:
// on all of them it would hold that up, and begun last it would leave the others idle.
class WorkQueue {
 public:
  using Work = std::function<void(unsigned thread)>;

  // Work may add more.
  void add(Pace pace, Work work);
  // Until none is left. The first exception ends the rest and is rethrown.
  void run(unsigned jobs);

 private:
  std::optional<std::pair<Pace, Work>> take(unsigned jobs);
  void note_end(Pace pace, bool has_failed);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<std::deque<Work>, 3> waiting_;
  std::array<unsigned, 3> running_{};
  bool has_failed_ = false;
};

}  // namespace scifuzz::repro
