#pragma once

#include "process/spawn.h"

namespace scifuzz::repro {

// The sanitizers' options for a replay.
Environment sanitizer_environment(std::uint64_t memory_limit);

// The same for a reader of the user's, which may have any sanitizer.
Environment reader_environment(std::uint64_t memory_limit);

}  // namespace scifuzz::repro
