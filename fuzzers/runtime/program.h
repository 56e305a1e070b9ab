// Runs a library's own command-line program within the target. cmake/Programs.cmake builds them.
#pragma once

#include "protocol/fork_server.h"

namespace scifuzz {

using ProgramMain = int(int argc, char** argv);

// Returns its exit status. It starts with fresh variables, and its output is dropped. What it leaks
// is no finding, since a program may leave that to the system.
int run_program(ProgramMain* main, Arguments arguments);

}  // namespace scifuzz
