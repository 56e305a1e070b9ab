#include <algorithm>

#include "commands/commands.h"
#include "commands/own_history.h"
#include "fixes/bisect.h"
#include "io/json.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

// Builds the work tree as it stands, and tries the subject on it.
class CommitBuilder {
 public:
  CommitBuilder(const CommonOptions& common, const Subject& subject, const OwnHistory& history)
      : common_(common),
        subject_(subject),
        history_(history),
        flavour_(history.flavour(subject)),
        goals_(subject.goals(common)) {}

  // The fault to follow: the one that is stored, or else the file's at one of the two ends.
  Fault choose_fault(const Arguments& ends) {
    std::optional<Fault> chosen;
    for (const std::string& commit : ends) {
      const Build build = build_end(commit);
      Executor executor{build};
      const std::optional<Fault> fault = subject_.fault_on(executor, common_);
      if (fault && (!chosen || fault->result.verdict < chosen->result.verdict)) chosen = fault;
      if (chosen && (subject_.finding || subject_.regression || is_fatal(chosen->result.verdict)))
        break;
    }
    if (!chosen) fail("{} shows its fault at neither end", subject_.path.string());
    return *chosen;
  }

  // At the end that lacks the fault the file may meet another, which then hides nothing.
  bool has_fault_at_end(const std::string& commit, const Fault& fault) {
    const Build build = build_end(commit);
    Executor executor{build};
    const Result result = fault.run(executor, fault.input);
    const bool shows = fault.is_shown_by(result);
    if (!shows && is_finding(result.verdict))
      other_fault_ = group_of(result.verdict, result.signature);
    announce(shows ? "has the fault" : "does not have the fault");
    return shows;
  }

  std::optional<bool> has_fault(const Fault& fault) {
    std::optional<Build> build;
    try {
      build = choose_build(flavour_, goals_);
    } catch (const BuildFailed&) {
      if (stop_requested()) throw Interrupted{};
      return skip("it does not build");
    }
    Executor executor{*build};
    const Result result = fault.run(executor, fault.input);
    const bool shows = fault.is_shown_by(result);
    const bool may_hide_it = is_fatal(result.verdict) || result.verdict == Verdict::timeout ||
                             result.verdict == fault.result.verdict;
    if (!shows && may_hide_it && group_of(result.verdict, result.signature) != other_fault_)
      return skip("it fails in another way, " + result.signature);
    if (!shows && !reads(result) && !reads_a_valid_file(executor, fault))
      return skip("it reads no valid file");
    announce(shows ? "has the fault" : "does not have the fault");
    return shows;
  }

 private:
  Build build_end(const std::string& commit) {
    history_.check_out(commit);
    try {
      return choose_build(flavour_, goals_);
    } catch (const BuildFailed&) {
      fail("{} does not build, and an end cannot be skipped",
           describe_commit(history_.tree(), commit));
    }
  }

  static bool reads_a_valid_file(Executor& executor, const Fault& fault) {
    const std::vector<fs::path> seeds = executor.build().target(fault.target).seeds();
    return seeds.empty() || std::any_of(seeds.begin(), seeds.end(), [&](const fs::path& seed) {
             return reads(executor.run(
                 {fault.target, read_file(seed), {}, {.check_leaks = false, .mutes = true}}));
           });
  }

  void announce(const std::string& outcome) const {
    tell(fmt::format("{}: {}", describe_commit(history_.tree(), "HEAD"), outcome));
  }

  [[nodiscard]] std::optional<bool> skip(const std::string& reason) const {
    announce("skipped, since " + reason);
    return {};
  }

  const CommonOptions& common_;
  const Subject& subject_;
  const OwnHistory& history_;
  FlavourOptions flavour_;
  Arguments goals_;
  std::string other_fault_;
};

}  // namespace

int bisect_command(const CommonOptions& common, const BisectOptions& options) {
  const Subject subject = single_subject(common, options.path);
  const OwnHistory history{common, subject};
  const WorkTree& tree = history.tree();

  std::string from = tree.commit_named(options.from);
  std::string to = tree.commit_named(options.to);
  if (from == to) fail("--from and --to are the same commit");
  if (tree.ask({"merge-base", "--is-ancestor", to, from}).succeeded) std::swap(from, to);
  CommitBuilder builder{common, subject, history};
  const Fault fault = builder.choose_fault({from, to});
  tell("Following " + fault.result.signature);
  const bool to_has_it = builder.has_fault_at_end(to, fault);
  if (builder.has_fault_at_end(from, fault) == to_has_it)
    fail("both ends have the fault, so no commit between them has changed it");

  const std::string commit =
      first_changed_commit(tree, from, to, to_has_it, [&] { return builder.has_fault(fault); });
  const std::string subject_line =
      tree.git({"log", "-1", "--no-show-signature", "--format=%s", commit, "--"});
  const char* change = to_has_it ? "introduced" : "fixed";
  print(options.json ? json_line_of({{"file", subject.path.string()},
                                     {"signature", fault.result.signature},
                                     {"commit", commit},
                                     {"subject", subject_line},
                                     {"change", change}})
                     : fmt::format("{} by {} {}\n", change, commit, printable(subject_line)));
  return nothing_found;
}

}  // namespace scifuzz::repro
