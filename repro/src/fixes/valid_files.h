#pragma once

#include <span>

#include "replay/fault.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

struct ValidFileCheck {
  std::size_t compared = 0;
  Answer breakage;        // is any of them read otherwise?
  fs::path file;          // the first that is
  Buffer generated = {};  // or its content, where it has no path
};

// Has both builds read a library's seeds, and the valid files at its formats' limits. Whatever the
// first reads, the second must read too, with the same values. It must also open a file for each
// tolerated rule. Takes an executor of each for each job.
ValidFileCheck compare_valid_files(const std::string& library, std::span<Executor> before,
                                   std::span<Executor> after);

// Seen where the file breaks some rule, but only tolerated ones, and only `after` refuses it.
Answer refusal_of_a_tolerated_file(const std::string& target, Bytes file, Executor& before,
                                   Executor& after);

// The files of a corpus that break no rule, and that only `after` refuses.
std::vector<fs::path> newly_refused(const fs::path& corpus, const std::string& target,
                                    Bench& before, Bench& after);

}  // namespace scifuzz::repro
