#pragma once

#include <stdexcept>

namespace scifuzz::repro {

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

// Turns SIGINT, SIGTERM and SIGHUP into a request to stop.
void catch_interrupts();

// From now on every capped run, in any thread, kills its child and throws Interrupted.
void request_stop();
// For work that follows, once every thread has stopped.
void withdraw_stop();
bool stop_requested();

}  // namespace scifuzz::repro
