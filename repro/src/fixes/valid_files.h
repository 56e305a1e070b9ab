#pragma once

#include <span>

#include "replay/fault.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

struct ValidFileCheck {
  std::size_t compared = 0;
  Answer breakage;  // is any of them read otherwise?
  fs::path file;    // the first that is
};

// Has both builds read a library's seeds, and the valid files at its formats' limits. Whatever the
// first reads, the second must read too, with the same values. Takes an executor of each for each
// job.
ValidFileCheck compare_valid_files(const std::string& library, std::span<Executor> before,
                                   std::span<Executor> after);

}  // namespace scifuzz::repro
