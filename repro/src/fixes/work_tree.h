#pragma once

#include <string>

#include "io/files.h"
#include "process/spawn.h"

namespace scifuzz::repro {

// A clone of the user's repository, which shares its objects and changes nothing in it.
class WorkTree {
 public:
  // `tree` may be a folder within the repository. The clone goes into `place`, which it owns.
  WorkTree(const fs::path& tree, fs::path place);
  WorkTree(const WorkTree&) = delete;
  WorkTree& operator=(const WorkTree&) = delete;
  ~WorkTree();

  // What corresponds to the user's folder.
  [[nodiscard]] fs::path source() const { return place_ / subfolder_; }

  // The commit that the user's repository means by this.
  [[nodiscard]] std::string commit_named(const std::string& revision) const;

  // Runs git in the clone. Returns what it printed, and throws where it fails.
  std::string git(const Arguments& arguments) const;

  [[nodiscard]] CommandOutput ask(const Arguments& arguments) const {
    return run(place_, arguments);
  }

 private:
  static CommandOutput run(const fs::path& folder, const Arguments& arguments);

  fs::path tree_;
  fs::path place_;
  fs::path subfolder_;
  Descriptor lock_;
};

}  // namespace scifuzz::repro
