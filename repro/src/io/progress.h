#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <string>

namespace scifuzz::repro {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline Seconds since(Clock::time_point start) { return Clock::now() - start; }

// Progress goes to standard error: a live line on a terminal, an occasional plain line elsewhere.
// All of these are safe to call from any thread, and make their text printable.
void show_progress(const std::string& line);

// Calls `beat` every second while it lives, for work whose steps are too long to show progress.
class Heartbeat {
 public:
  explicit Heartbeat(std::function<void()> beat);
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat() { ending_.set_value(); }

 private:
  std::promise<void> ending_;
  std::future<void> beating_;
};

// A line that stays, on standard error.
void tell(const std::string& line);

// Results, on standard output. The caller makes each name printable.
void print(const std::string& text);

}  // namespace scifuzz::repro
