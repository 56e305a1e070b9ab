#include "commands/verifier.h"

#include "builds/catalogue.h"
#include "findings/kept_build.h"
#include "fixes/near_search.h"
#include "io/output.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds neighbours_time{40};
constexpr int further_replays = 2;

// A flaky fault may show once by chance.
bool repeats(const Fault& fault, Bench& bench) {
  for (int replay = 0; replay < further_replays && fault.result.verdict != Verdict::timeout;
       ++replay) {
    if (Executor fresh{bench.build}; !fault.repeats_on(fresh)) return false;
  }
  return true;
}

std::string never_seen(const Subject& subject, const Bench& before) {
  return fmt::format("{} does not repeat on {}, so no patch can be seen to fix it",
                     subject.path.string(), before.build.flavour());
}

}  // namespace

std::vector<fs::path> files_to_replay(const Subject& subject, const Fault& fault) {
  std::vector<fs::path> files{subject.file};
  // A fuzzer's input may have other damage, and meet other bugs with it.
  if (subject.finding && fault.is_of_a_damaged_file()) files = {subject.path / "minimized"};
  if (subject.finding && fs::exists(subject.path / "explained"))
    files.push_back(subject.path / "explained");
  return files;
}

FlavourOptions Verifier::patched_flavour(const Subject& subject) const {
  FlavourOptions patched = subject.flavour(common_.single_flavour());
  if (patched.variables.empty() && patched.bin.empty()) {
    fail("give the patched source tree, as with --{}-src",
         format_of(subject.targets(common_).back()).library);
  }
  if (!would_be_instrumented(patched)) {
    fail("{} is not instrumented, so it cannot show that a fault is gone",
         value_in(patched, "LIBS"));
  }
  return patched;
}

Verifier::Builds Verifier::builds_for(const Subject& subject) {
  const FlavourOptions patched = patched_flavour(subject);
  std::set<std::string> libraries;
  for (const std::string& target : subject.targets(common_))
    libraries.insert(format_of(target).library);
  for (const std::string& library : libraries_with_trees(patched)) libraries.insert(library);
  Arguments goals = subject.goals(common_);
  for (const std::string& library : libraries)
    goals.insert(goals.end(), {"fuzzers_" + library, library + "_tool"});
  Bench& after = benches_.of(patched, goals);
  // Without a tree, the set that is named is the patched one.
  return {libraries, after,
          benches_.of(
              without_trees(libraries_with_trees(patched).empty() ? subject.flavour({}) : patched),
              goals)};
}

void Verifier::require_fault_before(const Subject& subject) {
  Bench& before = unpatched(subject, builds_for(subject).set);
  const std::optional<Fault> fault = subject.fault_on(before.executors[0], common_);
  if (!fault || !repeats(*fault, before)) fail("{}", never_seen(subject, before));
}

State Verifier::judge(const Subject& subject) {
  const auto [libraries, after, set] = builds_for(subject);
  Bench& before = unpatched(subject, set);
  std::optional<Fault> fault = subject.fault_on(before.executors[0], common_);
  const bool is_reproduced = fault && repeats(*fault, before);
  if (!fault) fault = subject.stored_fault(common_);
  if (!fault) fault = subject.fault_on(after.executors[0], common_);
  if (!fault)
    fail("{} fails neither on {} nor on the tree, so there is no fix to verify",
         subject.path.string(), before.build.flavour());

  const std::vector<fs::path> files = files_to_replay(subject, *fault);
  PatchEvidence evidence;
  for (const fs::path& file : files) {
    const Result now = fault->run(after.executors[0],
                                  fault->is_of_a_damaged_file() ? read_file(file) : fault->input);
    evidence.file = file;
    evidence.fault = same_fault(fault->result, now);
    // Refusing a valid file is no way to give the right values.
    if (!fault->is_of_a_damaged_file() && !reads(now) && !is_finding(now.verdict))
      evidence.breakage = Answer::seen("it is no longer read: " + now.refusal);
    if (evidence.fault.is_seen() || evidence.breakage.is_seen()) return state_of_patch(evidence);
  }
  // Another fault in its file is for the search to judge.
  evidence.fault = blind_spot(after.executors[0].capabilities(), fault->result.verdict);
  if (!is_reproduced && evidence.fault.is_absent())
    evidence.fault = Answer::unknown(never_seen(subject, before));
  if (!evidence.fault.is_absent()) return state_of_patch(evidence);

  Answers breakages;
  std::size_t valid_files = 0;
  for (const std::string& library : libraries) {
    const ValidFileCheck& check = compared(library, set, after);
    if (check.breakage.is_seen()) {
      return state_of_patch(
          {evidence.fault,
           check.breakage,
           {},
           check.file.empty() ? keep_as_evidence(library, check.generated) : check.file});
    }
    breakages.add(check.breakage);
    valid_files += check.compared;
  }
  evidence.breakage = breakages.sum();

  const std::optional<Explanation> explanation = subject.explanation(*fault, before.executors);
  if (explanation && reads(fault->run(after.executors[0], explanation->mended))) {
    if (const Answer refusal = refusal_of_a_tolerated_file(fault->target, explanation->failing,
                                                           before.executors[0], after.executors[0]);
        refusal.is_seen())
      return state_of_patch(
          {evidence.fault, refusal, {}, keep_as_evidence(fault->target, explanation->failing)});
  }
  NearSearch near{*fault, explanation, before.executors[0], after.executors};
  std::optional<Proof> proof =
      near.try_own_file(explanation                     ? explanation->failing
                        : fault->is_of_a_damaged_file() ? read_file(files.back())
                                                        : fault->input);
  if (!proof) proof = near.try_neighbours(neighbours_time);
  if (!proof) proof = near.try_campaign(Seconds{options_.seconds});
  evidence.near_faults =
      proof ? Answer::seen(proof->detail)
      : near.has_fuzzed()
          ? Answer::absent()
          : Answer::unknown("the campaign never got beyond its first files; give more --time");
  if (proof) evidence.file = keep_as_evidence(fault->target, proof->file);
  State state = state_of_patch(evidence);
  if (!proof)
    state.detail =
        fmt::format("tried {}, and {}", near.summary(), counted(valid_files, "valid file"));
  return state;
}

// A finding of one's own tree has its campaign's copy of that tree's programs.
Bench& Verifier::unpatched(const Subject& subject, Bench& set) {
  if (!subject.finding || subject.finding->source_trees.empty()) return set;
  const std::optional<FlavourOptions> kept = kept_flavour(subject.campaign());
  if (!kept || kept->bin.empty()) return set;
  Bench& bench = benches_.of(*kept, {});
  const bool serves = bench.build.has_replayer(subject.finding->target) &&
                      subject.fault_on(bench.executors[0], common_);
  return serves ? bench : set;
}

const ValidFileCheck& Verifier::compared(const std::string& library, Bench& before, Bench& after) {
  const std::tuple key{library, before.build.folder, after.build.folder};
  if (!checks_.contains(key))
    checks_[key] = compare_valid_files(library, before.executors, after.executors);
  return checks_[key];
}

fs::path Verifier::keep_as_evidence(const std::string& target, Bytes file) const {
  fs::path path = fs::path(options_.out) / (target + '-' + fingerprint(file));
  Output::write_once(path, file, common_.force);
  return path;
}

}  // namespace scifuzz::repro
