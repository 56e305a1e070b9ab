#pragma once

#include "builds/build.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// Replays the file under gdb, on the user's terminal, and stops where `result` says the fault is.
void debug_in_gdb(const Build& build, const std::string& target, const fs::path& file,
                  const Result& result);

}  // namespace scifuzz::repro
