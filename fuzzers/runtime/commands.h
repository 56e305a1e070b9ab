#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "base/bytes.h"
#include "runtime/program.h"

namespace scifuzz {

struct Command {
  ProgramMain* main;
  std::string_view line;  // FILE is the input, COPY a copy of it, and OUT a file that it may write
};

// Runs each as a rare step, and then calls `tidy_up`. Returns how many exited with 0.
std::size_t run_commands(Bytes input, const std::array<Command, 8>& commands,
                         const std::function<void()>& tidy_up);

}  // namespace scifuzz
