#pragma once

#include "process/capped.h"

namespace scifuzz::repro {

// Throws, naming the flag of ulimit, where a limit of this process would make a sound library fail
// within `limits`.
void require_generous_ulimits(const Limits& limits, bool is_sanitized);

// Throws where a target has said that the machine failed it.
void pass_on_machine_fault(const Status& status);

}  // namespace scifuzz::repro
