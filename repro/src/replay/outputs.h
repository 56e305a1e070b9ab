#pragma once

#include <map>

#include "exec/executor.h"
#include "verdict/answer.h"

namespace scifuzz::repro {

// The targets of the formats that the files under a folder have.
Arguments formats_in(const fs::path& folder);

// The files that a command has written into a folder, to compare others with. Where a library can
// print what a file holds, that counts and not its bytes, which may hold times.
class ExpectedOutputs {
 public:
  explicit ExpectedOutputs(fs::path folder) : folder_(std::move(folder)) {}

  // Seen, with the first difference, where another folder's files are not the same.
  Answer difference_in(const fs::path& other, Executor& executor);

 private:
  struct Reading {
    std::string library;
    std::string verb;
    std::string text;  // a description, or the digest of a dump
  };

  Answer difference_in_file(const fs::path& name, const fs::path& found, Executor& executor);
  const std::vector<Reading>& readings_of(const fs::path& name, Executor& executor);

  fs::path folder_;
  std::map<fs::path, std::vector<Reading>> readings_;
};

}  // namespace scifuzz::repro
