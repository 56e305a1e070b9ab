#include <algorithm>
#include <atomic>

#include "builds/catalogue.h"
#include "campaign/triage.h"
#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/tried_test.h"
#include "explain/explain.h"
#include "findings/bug_list.h"
#include "io/json.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "report/bundle.h"

namespace scifuzz::repro {
namespace {

struct Preparation {
  BundledBug* bundled;
  Subject subject;
  Bench* own;
  std::vector<Bench*> others;
  std::string test_name;
};

// Its data may be private.
bool is_made_from_a_users_file(const Preparation& job) {
  if (!fs::exists(job.subject.path / "ancestor")) return false;
  const Buffer ancestor = read_file(job.subject.path / "ancestor");
  const std::vector<fs::path> ours = valid_files_for(job.own->build, job.subject.finding->target);
  return std::none_of(ours.begin(), ours.end(),
                      [&](const fs::path& seed) { return read_file(seed) == ancestor; });
}

void prepare(const Preparation& job, unsigned thread, FindingStore& store,
             const CommonOptions& common) {
  Executor& own = job.own->executors[thread];
  std::vector<Executor*> others;
  others.reserve(job.others.size());
  for (Bench* bench : job.others) others.push_back(&bench->executors[thread]);
  Subject subject = job.subject;
  finish_finding(store, *subject.finding, own, others, Seconds{TriageOptions{}.seconds});
  subject.finding = store.find(subject.finding->id);
  if (!subject.finding) fail("{} is gone", subject.path.string());
  job.bundled->bug.findings[0] = *subject.finding;
  job.bundled->build = &own.build();
  try {
    const std::optional<Fault> fault = subject.fault_on(own, common);
    if (!fault) fail("it did not repeat when this was written");
    TriedTest tried{subject, *fault, {&own, 1}, job.test_name};
    job.bundled->test = std::move(tried.test);
    job.bundled->test_file = std::move(tried.file);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    job.bundled->why_no_test = error.what();
  }
}

// As it was found, even where the user's tree has been patched since.
Bench& bench_for(const Subject& subject, const CommonOptions& common, Benches& benches) {
  const Arguments goals = subject.goals(common);
  Bench& own = benches.of(subject.flavour({{}, common.flavour.bin}), goals);
  if (subject.finding->source_trees.empty() || subject.fault_on(own.executors[0], common))
    return own;
  return benches.of(without_trees(subject.flavour({})), goals);
}

}  // namespace

int export_campaign(const CommonOptions& common, const ExportOptions& options) {
  if (!options.name.empty()) fail("--name names one test, and a campaign has many");
  const Layout layout{options.path};
  std::map<std::string, Bundle> bundles;
  for (Bug& bug : list_bugs({layout})) {
    if (bug.lead().flaky) continue;
    if (!bug.lead().diagnosis)
      fail("not every finding is explained; run `{} triage {}` first", common.self,
           shell_word(options.path));
    const std::string owner = owner_of(bug.lead());
    bundles.try_emplace(owner, owner, fs::path(options.output) / owner, common.force)
        .first->second.add(std::move(bug));
  }
  if (bundles.empty()) fail("{} has no repeatable finding", options.path);

  Benches benches{common.jobs};
  std::vector<Preparation> jobs;
  std::set<std::string> names;
  for (auto& [owner, bundle] : bundles) {
    for (BundledBug& bundled : bundle.reported()) {
      const Finding& lead = bundled.bug.lead();
      const Subject subject{lead.folder, lead.folder / "original", lead};
      Preparation job{&bundled,
                      subject,
                      &bench_for(subject, common, benches),
                      {},
                      test_name({}, subject, lead.result)};
      if (!names.insert(job.test_name).second)
        job.test_name = test_name(job.test_name + '_' + bundled.bug.id, subject, lead.result);
      for (const FlavourOptions& flavour : subject.other_sets(common)) {
        Bench& other = benches.of(flavour, subject.goals(common));
        if (other.build.has_replayer(lead.target)) job.others.push_back(&other);
      }
      jobs.push_back(std::move(job));
    }
  }
  FindingStore store{layout.findings()};
  store.synchronize();
  {
    std::atomic<std::size_t> done = 0;
    const Heartbeat heartbeat{[&] {
      show_progress(fmt::format("{} of {} prepared", done.load(), counted(jobs.size(), "bug")));
    }};
    for_each_in_parallel(jobs.size(), common.jobs, [&](unsigned thread, std::size_t index) {
      prepare(jobs[index], thread, store, common);
      ++done;
    });
  }

  for (auto& [owner, bundle] : bundles) {
    const std::string index = bundle.write(layout.root);
    print(options.json
              ? json_line_of({{"owner", owner},
                              {"file", index},
                              {"bugs", bundle.reported().size()},
                              {"only_listed", bundle.count_only_listed()}})
              : fmt::format("Wrote {}: {}, and {} only listed\n", printable(index),
                            counted(bundle.reported().size(), "bug"), bundle.count_only_listed()));
  }
  for (const Preparation& job : jobs) {
    if (is_made_from_a_users_file(job))
      tell(fmt::format("repro: warning: the files of {} hold data of one of your own",
                       job.bundled->bug.id));
  }
  tell("Read each bundle, and send it privately, as SECURITY.md says. Nothing has been sent.");
  return nothing_found;
}

}  // namespace scifuzz::repro
