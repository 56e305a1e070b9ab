#include "io/progress.h"

#include <sys/ioctl.h>

#include <cstdio>
#include <mutex>

#include "base/descriptor.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::mutex output_mutex;
bool live_line_shown = false;
Clock::time_point last_progress = Clock::now();

void clear_live_line() {
  if (std::exchange(live_line_shown, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace

void show_progress(const std::string& line) {
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const std::scoped_lock lock{output_mutex};
  if (since(last_progress) < Seconds{on_terminal ? 0.2 : 5}) return;
  last_progress = Clock::now();
  if (!on_terminal) {
    std::fputs((printable(line) + '\n').c_str(), stderr);
    return;
  }
  // A line that wraps could not be erased.
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  clear_live_line();
  std::fputs(printable(line).substr(0, window.ws_col > 0 ? window.ws_col - 1 : 79).c_str(), stderr);
  live_line_shown = true;
}

Heartbeat::Heartbeat(std::function<void()> beat)
    : beating_(std::async(std::launch::async, [beat = std::move(beat), end = ending_.get_future()] {
        while (end.wait_for(Seconds{1}) == std::future_status::timeout) beat();
      })) {}

void tell(const std::string& line) {
  const std::scoped_lock lock{output_mutex};
  clear_live_line();
  std::fputs((printable(line) + '\n').c_str(), stderr);
}

void print(const std::string& text) {
  const std::scoped_lock lock{output_mutex};
  clear_live_line();
  write_all(STDOUT_FILENO, as_bytes(text), "the results");
}

}  // namespace scifuzz::repro
