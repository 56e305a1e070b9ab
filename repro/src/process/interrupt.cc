#include "process/interrupt.h"

#include <atomic>
#include <csignal>

namespace scifuzz::repro {
namespace {
std::atomic<bool> stopping = false;
}

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto previous = std::signal(signal, [](int) { request_stop(); });
    if (signal == SIGHUP && previous == SIG_IGN) std::signal(signal, SIG_IGN);  // nohup
  }
}

void request_stop() { stopping = true; }

bool stop_requested() { return stopping; }

}  // namespace scifuzz::repro
