#pragma once

#include "protocol/io_fault.h"

namespace scifuzz {

// Runs the command, and ends as it does. The kernel hands us its system calls, and those of its
// children, so it makes no difference how they were made.
[[noreturn]] void run_with_io_fault(const char* input, const char* output_folder, IoTrial& trial,
                                    char** command);

}  // namespace scifuzz
