#pragma once

#include <map>
#include <string>

#include "builds/build.h"
#include "verdict/verdict.h"

namespace scifuzz::repro {

// For the verbs that read archives.
inline constexpr Limits archive_limits{4096 * mebibyte, Seconds{60}};

// Has a library read a file on disk, in a capped child (see runtime/tool.h). Use one in each
// thread.
class Tools {
 public:
  Tools(const Build& build, const Limits& limits) : build_(build), limits_(limits) {}

  // For `dump` the time limit is on silence, since a large file may take any time to print.
  Result run(const std::string& family, const std::string& verb, const fs::path& file,
             const Child::Sink& on_output);

  // The same, on a copy of these bytes.
  Result run_on(const std::string& family, const std::string& verb, Bytes content,
                std::string& output);

  struct View {
    std::string lines;  // those between FILE and END
    Result result;
    bool is_unreadable = false;  // as a file, before any library has seen it
  };
  View view(const fs::path& file);

 private:
  const Build& build_;
  Limits limits_;
  std::map<std::string, Worker> workers_;
};

// One for each of `jobs` threads.
std::vector<Tools> make_tools(const Build& build, unsigned jobs, const Limits& limits);

// Passes on what a tool has said besides its output, and why the library refused.
void tell_remarks(const fs::path& file, const Result& result);

// The targets that the start of the file selects. Throws if it cannot be read.
Arguments targets_for_archive(const fs::path& file);

}  // namespace scifuzz::repro
