#pragma once

#include <memory>
#include <string>

#include "builds/build.h"

namespace scifuzz::repro {

// A C program in a folder of its own, which goes with it.
struct Compiled {
  ScratchFolder folder;
  fs::path program;
};

// Null where it does not compile. Many findings are shown by the same program, so the latest few
// are kept. Safe to call from any thread, with a launcher of its own.
std::shared_ptr<const Compiled> compile_program(Worker& launcher, const Build& build,
                                                const Library& library, const std::string& source,
                                                const Arguments& flags = {});

}  // namespace scifuzz::repro
