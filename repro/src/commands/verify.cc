#include <set>

#include "builds/catalogue.h"
#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "findings/kept_build.h"
#include "fixes/near_search.h"
#include "fixes/valid_files.h"
#include "gates/faults.h"
#include "io/json.h"
#include "io/output.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds neighbours_time{40};
constexpr int further_replays = 2;

struct Judgement {
  std::string state;
  std::string detail;
  fs::path evidence;
};

class Verifier {
 public:
  Verifier(const CommonOptions& common, const VerifyOptions& options)
      : common_(common), options_(options), benches_(common.jobs) {}

  Judgement judge(const Subject& subject) {
    const FlavourOptions given = common_.single_flavour();
    const FlavourOptions patched = subject.flavour(given);
    if (patched.variables.empty() && patched.bin.empty()) {
      fail("give the patched source tree, as with --{}-src",
           format_of(subject.targets(common_).back()).library);
    }
    std::set<std::string> libraries;
    for (const std::string& target : subject.targets(common_))
      libraries.insert(format_of(target).library);
    for (const std::string& library : libraries_with_trees(patched)) libraries.insert(library);
    Arguments goals = subject.goals(common_);
    for (const std::string& library : libraries)
      goals.insert(goals.end(), {"fuzzers_" + library, library + "_tool"});
    Bench& after = benches_.of(patched, goals);
    if (!after.build.is_instrumented())
      fail("{} is not instrumented, so it cannot show that a fault is gone", after.build.libs);
    // Without a tree, the set that is named is the patched one.
    Bench& set = benches_.of(
        without_trees(libraries_with_trees(patched).empty() ? subject.flavour({}) : patched),
        goals);
    Bench& before = unpatched(subject, set);

    std::optional<Fault> fault = subject.fault_on(before.probes[0], common_);
    const bool is_reproduced = fault && repeats(*fault, before);
    if (!fault) fault = subject.stored_fault(common_);
    if (!fault) fault = subject.fault_on(after.probes[0], common_);
    if (!fault)
      fail("{} fails neither on {} nor on the tree, so there is no fix to verify",
           subject.path.string(), before.build.flavour());

    std::vector<fs::path> files{subject.file};
    // A fuzzer's input may have other damage, and meet other bugs with it.
    if (subject.finding && fault->is_of_a_damaged_file()) files = {subject.path / "minimized"};
    if (subject.finding && fs::exists(subject.path / "explained"))
      files.push_back(subject.path / "explained");
    for (const fs::path& file : files) {
      const Result now = after.probes[0].replay(
          *fault, fault->is_of_a_damaged_file() ? read_file(file) : fault->input);
      if (same_fault(fault->result, now, after.build).is_seen())
        return {"still-failing", now.signature, file};
      // Refusing a valid file is no way to give the right values.
      if (!fault->is_of_a_damaged_file() && !reads(now) && !is_finding(now.verdict))
        return {"breaks-valid-files", "it is no longer read: " + now.refusal, file};
    }
    // Only what was there can be gone.
    Answers doubts;
    doubts.add(blind_spot(after.build, fault->result.verdict));
    if (!is_reproduced) {
      doubts.add(
          Answer::unknown(fmt::format("{} does not repeat on {}, so no patch can be seen to fix it",
                                      subject.path.string(), before.build.flavour())));
    }
    if (doubts.sum().is_unknown()) fail("{}", doubts.sum().text());

    std::size_t valid_files = 0;
    for (const std::string& library : libraries) {
      const ValidFileCheck& check = compared(library, set, after);
      if (check.breakage.is_seen())
        return {"breaks-valid-files", check.breakage.text(), check.file};
      doubts.add(check.breakage);
      valid_files += check.compared;
    }
    const Buffer own_file = fault->is_of_a_damaged_file() ? read_file(files.back()) : fault->input;
    return search(subject, *fault, own_file, before, after, valid_files, doubts);
  }

 private:
  // A flaky fault may show once by chance.
  static bool repeats(const Fault& fault, Bench& bench) {
    for (int replay = 0; replay < further_replays && fault.result.verdict != Verdict::timeout;
         ++replay) {
      if (!Probe{bench.build}.shows(fault)) return false;
    }
    return true;
  }

  // A finding of one's own tree has its campaign's copy of that tree's programs.
  Bench& unpatched(const Subject& subject, Bench& set) {
    if (!subject.finding || subject.finding->source_trees.empty()) return set;
    const std::optional<FlavourOptions> kept =
        kept_flavour({fs::canonical(subject.path).parent_path().parent_path()});
    if (!kept || kept->bin.empty()) return set;
    Bench& bench = benches_.of(*kept, {});
    const bool serves = bench.build.has_replayer(subject.finding->target) &&
                        subject.fault_on(bench.probes[0], common_);
    return serves ? bench : set;
  }

  const ValidFileCheck& compared(const std::string& library, Bench& before, Bench& after) {
    const std::tuple key{library, before.build.folder, after.build.folder};
    if (!checks_.contains(key))
      checks_[key] = compare_valid_files(library, before.probes, after.probes);
    return checks_[key];
  }

  Judgement search(const Subject& subject, const Fault& fault, const Buffer& own_file,
                   Bench& before, Bench& after, std::size_t valid_files, Answers doubts) const {
    const std::optional<Explanation> explanation = subject.explanation(fault, before.probes);
    NearSearch near{fault, explanation, before.probes[0], after.probes};
    std::optional<Proof> proof = near.try_own_file(explanation ? explanation->failing : own_file);
    if (!proof) proof = near.try_neighbours(neighbours_time);
    if (!proof) proof = near.try_campaign(Seconds{options_.seconds});
    if (!near.has_fuzzed())
      doubts.add(
          Answer::unknown("the campaign never got beyond its first files; give more --time"));
    if (!proof && doubts.sum().is_unknown()) fail("{}", doubts.sum().text());
    if (!proof)
      return {"fixed",
              fmt::format("tried {}, and {}", near.summary(), counted(valid_files, "valid file")),
              {}};
    const fs::path evidence =
        fs::path(options_.out) / (fault.target + '-' + fingerprint(proof->file));
    Output::write_once(evidence, proof->file, common_.force);
    return {"incomplete", proof->detail, evidence};
  }

  const CommonOptions& common_;
  const VerifyOptions& options_;
  Benches benches_;
  std::map<std::tuple<std::string, fs::path, fs::path>, ValidFileCheck> checks_;
};

}  // namespace

int verify_command(const CommonOptions& common, const VerifyOptions& options) {
  Verifier verifier{common, options};
  return for_each_subject(collect_subjects(common, options.inputs), [&](const Subject& subject) {
    const auto [state, detail, evidence] = verifier.judge(subject);
    if (options.json) {
      print(json_line_of({{"file", subject.path.string()},
                          {"state", state},
                          {"evidence", evidence.string()},
                          {"detail", detail}}));
    } else {
      print(fmt::format("{}  {}\n  {}\n", state, printable(subject.path.string()),
                        printable(detail)));
      if (!evidence.empty()) print(fmt::format("  evidence: {}\n", printable(evidence.string())));
    }
    return state == "fixed" ? Answer::absent() : Answer::seen(detail);
  });
}

}  // namespace scifuzz::repro
