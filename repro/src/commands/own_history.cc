#include "commands/own_history.h"

#include <numeric>

#include "builds/catalogue.h"
#include "fixes/bisect.h"
#include "io/error.h"
#include "io/text.h"
#include "process/interrupt.h"

namespace scifuzz::repro {

OwnHistory::OwnHistory(const CommonOptions& common, const Subject& subject) : common_(common) {
  const FlavourOptions flavour = subject.flavour(common.single_flavour());
  Arguments libraries = libraries_with_trees(common.flavour);
  if (libraries.empty()) libraries = libraries_with_trees(flavour);
  if (libraries.size() != 1)
    fail("give the one source tree whose commits to try, as with --{}-src",
         format_of(subject.targets(common).back()).library);
  if (!would_be_instrumented(flavour))
    fail("only a sanitizer shows that a fault is gone; give --libs SET --sanitizer address");
  variable_ = source_variable(libraries[0]);
  const std::string& source = flavour.variables.at(variable_);
  const fs::path checkout =
      Build::load(common.flavour.bin.empty() ? own_folder() : fs::path(common.flavour.bin))
          .checkout;
  if (!fs::exists(checkout / "scripts/build.sh"))
    fail("this scifuzz is installed, and building commits needs a checkout");
  // Always the same place for a tree, so that its flavour is built only once.
  tree_.emplace(source, checkout / "build/bisect" /
                            fingerprint(as_bytes(fs::weakly_canonical(source).string())));
}

void OwnHistory::check_out(const std::string& commit) const {
  tree_->git({"checkout", "--quiet", "--force", "--detach", commit});
}

FlavourOptions OwnHistory::flavour(const Subject& subject) const {
  FlavourOptions flavour = subject.flavour(common_.single_flavour());
  flavour.variables[variable_] = tree_->source();
  return flavour;
}

Arguments OwnHistory::commits_back_to(const std::string& revision) const {
  const std::string first = tree_->commit_named(revision);
  const std::string head = tree_->commit_named("HEAD");
  if (!tree_->ask({"merge-base", "--is-ancestor", first, head}).succeeded)
    fail("--since: '{}' is no ancestor of the tree's HEAD", revision);
  Arguments commits =
      split(tree_->git({"rev-list", "--first-parent", head, "^" + first, "--"}), '\n');
  commits.push_back(commits.empty() ? first : tree_->commit_named(commits.back() + '^'));
  return commits;
}

// Backwards, so that a slow fault is replayed only once.
std::vector<OwnHistory::Fix> OwnHistory::find_fixes(const std::vector<Subject>& subjects,
                                                    const Arguments& commits) const {
  std::vector<Fix> fixes(subjects.size(), {{}, "it was gone before these commits"});
  std::vector<std::size_t> open(subjects.size());
  std::iota(open.begin(), open.end(), 0);
  Fix later{{}, "changes that are not committed"};
  for (const std::string& commit : commits) {
    if (open.empty()) break;
    check_out(commit);
    const std::string name = describe_commit(*tree_, commit);
    std::vector<Subject> tried;
    tried.reserve(open.size());
    for (const std::size_t index : open) tried.push_back(subjects[index]);
    std::vector<Change> changes;
    try {
      changes = replay_all(tried, common_, [&](const Subject& one) { return flavour(one); });
    } catch (const BuildFailed&) {
      if (stop_requested()) throw Interrupted{};
      tell(name + ": does not build");
      later = {{}, fmt::format("{}, which does not build, or {}", name, later.words)};
      continue;
    }
    std::vector<std::size_t> gone;
    for (std::size_t place = 0; place < open.size(); ++place) {
      const Change& change = changes[place];
      if (change.kind == Change::gone) {
        gone.push_back(open[place]);
      } else {
        fixes[open[place]] = change.kind == Change::unknown ? Fix{{}, change.detail} : later;
      }
    }
    open = std::move(gone);
    tell(fmt::format("{}: {} of {} gone", name, open.size(), subjects.size()));
    later = {commit, name};
  }
  return fixes;
}

}  // namespace scifuzz::repro
