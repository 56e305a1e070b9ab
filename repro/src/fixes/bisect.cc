#include "fixes/bisect.h"

#include <fmt/format.h>

#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

[[noreturn]] void fail_among_skipped(const WorkTree& tree, const std::string& output) {
  Arguments candidates;
  for (const std::string_view line : split_lines(output)) {
    const bool is_hash =
        line.size() >= 40 && line.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    if (is_hash) candidates.push_back(describe_commit(tree, std::string(line)));
  }
  fail("commits that had to be skipped hide the answer. It is one of: {}",
       fmt::join(candidates, "; "));
}

}  // namespace

std::string first_changed_commit(const WorkTree& tree, const std::string& from,
                                 const std::string& to, bool to_has_fault, const CommitTest& test) {
  // git checks nothing out itself, since a build may have changed files that it tracks.
  WorkTree::Answer answer = tree.ask(
      {"bisect", "start", "--no-checkout", "--term-old=old", "--term-new=new", to, from, "--"});
  while (!contains(answer.output, " is the first new commit")) {
    if (contains(answer.output, "could be any of")) fail_among_skipped(tree, answer.output);
    if (!answer.succeeded)
      fail("git bisect cannot go on; --from may be on another branch than --to");
    tree.git({"checkout", "--quiet", "--force", "--detach", "BISECT_HEAD"});
    const std::optional<bool> has_fault = test();
    answer = tree.ask({"bisect", !has_fault ? "skip" : *has_fault == to_has_fault ? "new" : "old"});
  }
  return tree.git({"rev-parse", "refs/bisect/new"});
}

std::string describe_commit(const WorkTree& tree, const std::string& commit) {
  return tree.git({"log", "-1", "--no-show-signature", "--format=%h %s", commit, "--"});
}

}  // namespace scifuzz::repro
