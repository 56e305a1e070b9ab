#include "fixes/work_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/error.h"
#include "io/text.h"
#include "process/interrupt.h"

namespace scifuzz::repro {

WorkTree::WorkTree(const fs::path& tree, fs::path place)
    : tree_(fs::absolute(tree)), place_(std::move(place)) {
  const CommandOutput repository =
      run(tree_, {"rev-parse", "--path-format=absolute", "--git-common-dir"});
  if (!repository.succeeded) fail("{} is not in a git repository", tree.string());
  subfolder_ = trim(run(tree_, {"rev-parse", "--show-prefix"}).text);
  fs::create_directories(place_.parent_path());
  lock_ = try_to_lock_file(place_.string() + ".lock");
  if (!lock_) fail("another bisect or verify --since of {} is running", tree.string());
  fs::remove_all(place_);
  const Arguments clone{"clone",         "--quiet", "--shared",
                        "--no-checkout", "--",      std::string(trim(repository.text)),
                        place_};
  if (!run(place_.parent_path(), clone).succeeded) fail("{} could not be cloned", tree.string());
}

WorkTree::~WorkTree() {
  std::error_code left;
  fs::remove_all(place_, left);
}

std::string WorkTree::commit_named(const std::string& revision) const {
  const CommandOutput answer =
      run(tree_, {"rev-parse", "--quiet", "--verify", "--end-of-options", revision + "^{commit}"});
  if (!answer.succeeded) fail("{} has no commit '{}'", tree_.string(), revision);
  return std::string(trim(answer.text));
}

std::string WorkTree::git(const Arguments& arguments) const {
  const CommandOutput answer = ask(arguments);
  if (!answer.succeeded) fail("git {} failed: {}", fmt::join(arguments, " "), trim(answer.text));
  return std::string(trim(answer.text));
}

CommandOutput WorkTree::run(const fs::path& folder, const Arguments& arguments) {
  // Within a hook these name the user's repository. Its answers are read in English.
  Arguments command{"env",
                    "-u",
                    "GIT_DIR",
                    "-u",
                    "GIT_WORK_TREE",
                    "-u",
                    "GIT_INDEX_FILE",
                    "LC_ALL=C",
                    "git",
                    "-C",
                    folder,
                    "-c",
                    "core.hooksPath=/dev/null",
                    "-c",
                    "advice.detachedHead=false"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  CommandOutput answer = output_of(command);
  if (stop_requested()) throw Interrupted{};
  return answer;
}

}  // namespace scifuzz::repro
