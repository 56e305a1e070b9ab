// A replayer's requests to valgrind. In a program that does not run under it, they do nothing.
#pragma once

#include <functional>

#include "base/bytes.h"

namespace scifuzz::memcheck {

// Has valgrind translate the code that `work` runs, so that no fork has to. It reports nothing.
void warm_up(const std::function<void()>& work);

// For a call that is known to compute with values that were never written, and to leave some in
// `result`. It reports nothing of either.
void excuse(const std::function<void()>& call, Bytes result);

// Reports the blocks that have been lost since then, which ends the process if there are any.
void look_for_leaks();

}  // namespace scifuzz::memcheck
