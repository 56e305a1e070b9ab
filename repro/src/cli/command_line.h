#pragma once

namespace scifuzz::repro {

// Parses the arguments and runs the verb. Returns the exit status.
int run_command_line(int argc, char** argv);

}  // namespace scifuzz::repro
