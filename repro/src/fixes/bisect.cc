#include "fixes/bisect.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

// Those that may still be the first new one.
Arguments candidates_in(const WorkTree& tree) {
  return split(tree.git({"rev-list", "refs/bisect/new", "--not", "--glob=refs/bisect/old-*"}),
               '\n');
}

}  // namespace

// git's words change between versions, so only its references are read.
std::string first_changed_commit(const WorkTree& tree, const std::string& from,
                                 const std::string& to, bool to_has_fault, const CommitTest& test) {
  // git checks nothing out itself, since a build may have changed files that it tracks.
  tree.git({"checkout", "--quiet", "--force", "--detach", to});
  CommandOutput answer = tree.ask(
      {"bisect", "start", "--no-checkout", "--term-old=old", "--term-new=new", to, from, "--"});
  std::set<std::string> tested{from, to};
  bool has_skipped = false;
  while (answer.succeeded && tested.insert(tree.git({"rev-parse", "BISECT_HEAD"})).second) {
    tree.git({"checkout", "--quiet", "--force", "--detach", "BISECT_HEAD"});
    const std::optional<bool> has_fault = test();
    has_skipped = has_skipped || !has_fault;
    answer = tree.ask({"bisect", !has_fault ? "skip" : *has_fault == to_has_fault ? "new" : "old"});
  }
  Arguments candidates = answer.succeeded || has_skipped ? candidates_in(tree) : Arguments{};
  if (answer.succeeded && candidates.size() == 1) return candidates[0];
  if (candidates.size() < 2)
    fail("git bisect cannot go on; --from may be on another branch than --to");
  for (std::string& commit : candidates) commit = describe_commit(tree, commit);
  fail("commits that had to be skipped hide the answer. It is one of: {}",
       fmt::join(candidates, "; "));
}

std::string describe_commit(const WorkTree& tree, const std::string& commit) {
  return tree.git({"log", "-1", "--no-show-signature", "--format=%h %s", commit, "--"});
}

}  // namespace scifuzz::repro
