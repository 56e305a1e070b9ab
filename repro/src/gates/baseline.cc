#include "gates/baseline.h"

#include "findings/kept_build.h"
#include "io/error.h"
#include "minimize/minimize.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds minimizing_time{30};

// What a wild pointer hits differs from process to process. A fault is new only if the baseline
// never shows it, and the current libraries always do.
constexpr int replays_on_the_baseline = 10;
constexpr int replays_on_the_change = 3;

Build libraries_of(const Layout& layout, FindingStore& findings, const Build& current,
                   const Arguments& goals) {
  if (!layout.is_a_campaign()) fail("--baseline: {} is not a campaign", layout.root.string());
  findings.synchronize();
  if (const std::optional<FlavourOptions> kept = kept_flavour(layout))
    return choose_build(*kept, goals);
  const std::vector<Finding> all = findings.all();
  const auto has_changed_since = [&](const Finding& finding) {
    return !finding.source_trees.empty() && finding.source_trees == current.own_trees();
  };
  if (all.empty() || has_changed_since(all.front())) {
    fail("--baseline: {} has not kept its libraries; run it once more with them",
         layout.root.string());
  }
  return choose_build(all.front().complete({}), goals);
}

}  // namespace

Baseline::Baseline(const Layout& layout, const Build& current, const std::vector<Target>& targets,
                   const Arguments& goals)
    : findings_(layout.findings()),
      build_(libraries_of(layout, findings_, current, goals)),
      before_(build_),
      now_(current) {
  if (build_.sanitizer != current.sanitizer || build_.has_asserts() != current.has_asserts()) {
    fail("--baseline: {} ran {}, which sees other faults than {}", layout.root.string(),
         build_.flavour(), current.flavour());
  }
  if (build_.is_installed() && build_.libs == current.libs) {
    fail("--baseline: {} ran on {} too, and what was installed there then cannot be asked",
         layout.root.string(), current.libs);
  }
  for (const Target& target : targets) {
    if (!build_.has_replayer(target.name))
      fail("--baseline: {} did not run {}", layout.root.string(), target.name);
  }
}

bool Baseline::lacks(const Finding& finding, const fs::path& folder) {
  if (finding.flaky) return false;  // It has not been shown to be a library's fault.
  const bool hangs = finding.result.verdict == Verdict::timeout;
  const std::optional<Finding> known = findings_.find(finding.id);
  if (hangs && known && !known->flaky && known->is_of(build_)) return false;
  // A signature that the baseline has too is no excuse, since two bugs can share one. The further
  // inputs of a hang were not waited out.
  std::vector<fs::path> inputs = hangs ? std::vector<fs::path>{} : list_folder(folder / "others");
  inputs.push_back(folder / "original");
  for (const fs::path& input : inputs) {
    if (!judged_.contains(input)) {
      judged_[input] =
          lacks_fault({finding.target, read_file(input), finding.result, finding.limits});
    }
    if (judged_[input]) return true;
  }
  return false;
}

bool Baseline::opens(const std::string& target, const fs::path& file) {
  return before_.run({target, read_file(file), {}, {.mutes = true}}).verdict != Verdict::rejected;
}

bool Baseline::fails_as_badly(const Result& then, const Fault& now) {
  // Behind a crash or a hang, any other fault may have lain hidden.
  return is_fatal(then.verdict) || then.verdict == Verdict::timeout ||
         (is_finding(then.verdict) && then.verdict <= now.result.verdict);
}

bool Baseline::lacks_fault(Fault fault) {
  // An input that is near the time limit may pass it in one run and not in the next.
  Fault sooner = fault;
  if (fault.result.verdict == Verdict::timeout) sooner.limits.time /= 4;
  Result then = sooner.run(before_, fault.input);
  for (int replay = 1; replay < replays_on_the_baseline && !fails_as_badly(then, fault); ++replay) {
    Executor fresh{build_};
    then = sooner.run(fresh, fault.input);
  }
  if (fault.is_shown_by(then)) return false;
  for (int replay = 0; replay < replays_on_the_change; ++replay) {
    if (Executor fresh{now_.build()}; !fault.reproduce(fresh)) return false;
  }
  if (!fails_as_badly(then, fault)) return true;
  // The input has another fault there, perhaps from other damage, which minimizing takes away.
  const Minimized least = minimize(fault, {&now_, 1}, {minimizing_time});
  return !fails_as_badly(sooner.run(before_, least.input), fault);
}

}  // namespace scifuzz::repro
