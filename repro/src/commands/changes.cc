#include "commands/changes.h"

#include <set>

#include "commands/benches.h"
#include "commands/verifier.h"
#include "exec/recipes.h"

namespace scifuzz::repro {
namespace {

Change replay(const Subject& subject, const CommonOptions& common, Executor& executor) {
  Fault fault = subject.stored_fault(common).value();
  Change change;
  for (const fs::path& file : files_to_replay(subject, fault)) {
    fault.input = fault.is_of_a_damaged_file() ? read_file(file) : recipe_of(read_file(file));
    // That does not wait a hang out again.
    if (fault.repeats_on(executor)) return {Change::still_failing, fault.result.signature, file};
    const Result now = fault.run(executor, fault.input);
    const Answer left = same_fault(fault.result, now);
    if (left.is_seen()) return {Change::still_failing, now.signature, file};
    change = is_finding(now.verdict) ? Change{Change::failing_otherwise, now.signature, file}
             : left.is_absent()      ? Change{Change::gone}
                                     : Change{Change::unknown, left.text()};
  }
  return change;
}

}  // namespace

std::vector<Change> replay_all(const std::vector<Subject>& subjects, const CommonOptions& common,
                               const FlavourOf& flavour_of) {
  std::vector<FlavourOptions> flavours;
  std::map<Environment, std::set<std::string>> goals;
  for (const Subject& subject : subjects) {
    const Arguments own = subject.goals(common);
    goals[flavours.emplace_back(flavour_of(subject)).variables].insert(own.begin(), own.end());
  }
  Benches benches{common.jobs};
  std::vector<Bench*> bench_of;
  for (const FlavourOptions& flavour : flavours) {
    const std::set<std::string>& all = goals[flavour.variables];
    bench_of.push_back(&benches.of(flavour, {all.begin(), all.end()}));
  }
  std::vector<Change> changes(subjects.size());
  for_each_in_parallel(subjects.size(), common.jobs, [&](unsigned thread, std::size_t done) {
    show_progress(fmt::format("replaying: {} of {}", done + 1, subjects.size()));
    const std::size_t index = subjects.size() - 1 - done;  // The slow ones rank last.
    changes[index] = replay(subjects[index], common, bench_of[index]->executors[thread]);
  });
  return changes;
}

}  // namespace scifuzz::repro
