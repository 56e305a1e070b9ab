#include <set>

#include "builds/catalogue.h"
#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "findings/kept_build.h"
#include "fixes/near_search.h"
#include "fixes/valid_files.h"
#include "io/json.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds neighbours_time{40};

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
      if (fault->is_shown_by(now)) return {"still-failing", now.signature, file};
      // Refusing a valid file is no way to give the right values.
      if (!fault->is_of_a_damaged_file() && !reads(now) && !is_finding(now.verdict))
        return {"breaks-valid-files", "it is no longer read: " + now.refusal, file};
    }
    std::size_t valid_files = 0;
    for (const std::string& library : libraries) {
      const ValidFileCheck& check = compared(library, set, after);
      if (check.first_broken)
        return {"breaks-valid-files", check.first_broken->change, check.first_broken->file};
      valid_files += check.compared;
    }
    return search(subject, *fault, before, after, valid_files);
  }

 private:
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

  Judgement search(const Subject& subject, const Fault& fault, Bench& before, Bench& after,
                   std::size_t valid_files) const {
    const std::optional<Explanation> explanation = subject.explanation(fault, before.probes);
    NearSearch near{fault, explanation, before.probes[0], after.probes};
    std::optional<Proof> proof = near.try_input(explanation ? explanation->failing : fault.input);
    if (!proof) proof = near.try_neighbours(neighbours_time);
    if (!proof) proof = near.try_campaign(Seconds{options_.seconds});
    if (!proof)
      return {"fixed",
              fmt::format("tried {}, and {}", near.summary(), counted(valid_files, "valid file")),
              {}};
    const fs::path evidence =
        fs::path(options_.out) / (fault.target + '-' + fingerprint(proof->file));
    fs::create_directories(options_.out);
    write_file(evidence, proof->file);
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
      print(to_text({{"file", subject.path.string()},
                     {"state", state},
                     {"evidence", evidence.string()},
                     {"detail", detail}}) +
            '\n');
    } else {
      print(fmt::format("{}  {}\n  {}\n", state, printable(subject.path.string()),
                        printable(detail)));
      if (!evidence.empty()) print(fmt::format("  evidence: {}\n", printable(evidence.string())));
    }
    return state == "fixed" ? nothing_found : something_found;
  });
}

}  // namespace scifuzz::repro
