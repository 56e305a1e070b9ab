#pragma once

#include <optional>

#include "builds/catalogue.h"
#include "exec/executor.h"

namespace scifuzz::repro {

// A file, and what a reader must make of it.
struct Example {
  std::string feature;
  std::string about;
  Buffer content;
  std::string expected;
  Buffer recipe = {};    // of a random one
  Buffer original = {};  // of one that breaks a rule, which is its feature: the valid file
};

class Suite {
 public:
  // `root` has a folder for each format. Throws where it lacks this one.
  Suite(const fs::path& root, const std::string& format, bool tries_the_library);

  // Of files that break the rules. They are made from the build's seeds, and never stored with us.
  Suite(const TargetFormat& format, const Build& build);

  [[nodiscard]] const TargetFormat& format() const { return format_; }
  [[nodiscard]] std::string file_name(const Example& example) const;

  [[nodiscard]] Arguments features() const;
  [[nodiscard]] Example read(const std::string& feature) const;
  // Into another suite. Returns the file's path.
  [[nodiscard]] fs::path copy(const Example& example, const fs::path& other_root) const;

  // These need the library's tool. The first is empty where the recipe gives no file of the format.
  // The library has faults in writing too, for which no reader must be blamed. So unless it is the
  // one on trial, a file that it does not read as it was meant is passed over.
  std::optional<Example> write_from(Bytes recipe, const std::string& feature,
                                    Executor& executor) const;
  Example write_random(std::uint64_t seed, std::size_t number, Executor& executor) const;

 private:
  const TargetFormat& format_;
  fs::path folder_;
  bool tries_the_library_ = false;
  std::vector<Example> invalid_;
};

}  // namespace scifuzz::repro
