#include "process/interrupt.h"

#include <atomic>
#include <csignal>

namespace scifuzz::repro {
namespace {
std::atomic<bool> stopping = false;
}

void catch_interrupts() {
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, with a message.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto previous = std::signal(signal, [](int) { request_stop(); });
    if (signal == SIGHUP && previous == SIG_IGN) std::signal(signal, SIG_IGN);  // nohup
  }
}

void request_stop() { stopping = true; }

void withdraw_stop() { stopping = false; }

bool stop_requested() { return stopping; }

}  // namespace scifuzz::repro
