#pragma once

#include <optional>
#include <span>
#include <string>

#include "replay/probe.h"

namespace scifuzz::repro {

struct BrokenFile {
  fs::path file;
  std::string change;
};

struct ValidFileCheck {
  std::size_t compared = 0;
  std::optional<BrokenFile> first_broken;
};

// Has both builds read a library's seeds, and the valid files at its formats' limits. Whatever the
// first reads, the second must read too, with the same values. Takes a probe of each for each job.
ValidFileCheck compare_valid_files(const std::string& library, std::span<Probe> before,
                                   std::span<Probe> after);

}  // namespace scifuzz::repro
