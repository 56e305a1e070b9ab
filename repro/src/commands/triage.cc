#include <algorithm>
#include <atomic>
#include <mutex>

#include "campaign/backlog.h"
#include "campaign/triage.h"
#include "commands/benches.h"
#include "commands/commands.h"
#include "commands/subjects.h"
#include "findings/bug_list.h"
#include "findings/kept_build.h"
#include "findings/layout.h"
#include "findings/stored_members.h"
#include "io/output.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "process/machine.h"
#include "process/work_queue.h"
#include "report/bug_table.h"
#include "report/html.h"
#include "report/markdown.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t bugs_shown = 20;
// A few causes take long to find, and the table does not wait for them.
constexpr Seconds longest_without_a_table{55};

// A finding that is not finished, and the builds that it needs.
struct Task {
  Finding finding;
  Bench* own;
  std::vector<Bench*> others;
};

bool asks_for_valgrind(const CommonOptions& common) {
  return common.flavour.variables == Environment{{"SANITIZER", "valgrind"}};
}

std::vector<FlavourOptions> other_flavours(const CommonOptions& common, const Subject& subject) {
  if (common.sets.empty() && asks_for_valgrind(common))
    return {subject.flavour({common.flavour.variables, {}})};
  return subject.other_sets(common);
}

// The faults that only the explorer has shown become findings where valgrind sees them.
void confirm_with_valgrind(const Layout& layout, FindingStore& store, Benches& benches) {
  std::optional<FlavourOptions> flavour = kept_flavour(layout);
  if (!flavour) return;
  flavour->variables["SANITIZER"] = "valgrind";
  for (const fs::path& folder : list_folder(layout.unconfirmed(""))) {
    const std::string target = folder.filename();
    const std::vector<fs::path> inputs = list_folder(folder);
    Bench& bench = benches.of(*flavour, replayers_of({target}));
    bench.for_each(inputs.size(), [&](Executor& executor, std::size_t index) {
      show_progress(fmt::format("{} under valgrind: {} of {}", target, index + 1, inputs.size()));
      const Buffer input = read_file(inputs[index]);
      const Result result = executor.run({target, input, {}, {.check_leaks = false}, Seconds{2}});
      if (!is_fatal(result.verdict) || store.find(finding_id(result))) return;
      const Finding finding = make_finding(bench.build, target, result, {});
      store.add(finding, input, markdown_report(finding, input));
    });
  }
}

// The build that must judge what is pending, where anything is.
std::optional<Build> build_for_pending(const CommonOptions& common, const Layout& layout) {
  Arguments targets;
  for (const fs::path& folder : list_folder(layout.pending(""))) {
    if (fs::is_directory(folder) && !layout.pending_inputs(folder.filename()).empty())
      targets.push_back(folder.filename());
  }
  if (targets.empty()) return {};
  return choose_build(kept_flavour(layout).value_or(FlavourOptions{{}, common.flavour.bin}),
                      replayers_of(targets));
}

// A short campaign has no time to wait a hang out.
void judge_pending(const Build& build, const Layout& layout, FindingStore& store) {
  CampaignPlan plan{layout, build.targets, {}, 1, kept_limits(layout)};
  std::erase_if(plan.targets,
                [&](const Target& target) { return !build.has_replayer(target.name); });
  if (Backlog{build, plan, store}.judge_pending(false).is_unknown()) {
    tell(
        fmt::format("repro: {} left pending, like others that were only slow; the next triage "
                    "goes on with them",
                    counted(plan.pending_inputs().size(), "input")));
  }
}

std::vector<Task> plan_tasks(const CommonOptions& common, const FindingStore& store,
                             Benches& benches) {
  std::vector<Task> tasks;
  for (const Finding& finding : rank_findings(store.all())) {
    const Subject subject{finding.folder, {}, finding};
    const Arguments goals = subject.goals(common);
    Task task{finding, nullptr, {}};
    std::vector<const Build*> builds;
    for (const FlavourOptions& flavour : other_flavours(common, subject)) {
      Bench& bench = benches.of(flavour, goals);
      if (!bench.build.has_replayer(finding.target)) continue;  // A prefix may lack its library.
      task.others.push_back(&bench);
      builds.push_back(&bench.build);
    }
    if (is_finished(finding, builds)) continue;
    task.own = &benches.of(subject.flavour({{}, common.flavour.bin}), goals);
    tasks.push_back(std::move(task));
  }
  return tasks;
}

// For the findings that have come since, where one of the tasks already has the builds that they
// need.
std::vector<Task> tasks_like(const std::vector<Task>& tasks, const FindingStore& store) {
  std::vector<Task> more;
  for (const Finding& finding : store.all()) {
    const auto is_the_same = [&](const Task& task) { return task.finding.id == finding.id; };
    if (finding.diagnosis || std::any_of(tasks.begin(), tasks.end(), is_the_same)) continue;
    const auto like = std::find_if(tasks.begin(), tasks.end(), [&](const Task& task) {
      return task.finding.target == finding.target &&
             task.finding.complete({}).variables == finding.complete({}).variables;
    });
    if (like != tasks.end()) more.push_back({finding, like->own, like->others});
  }
  return more;
}

// Each replay of these takes seconds.
bool is_slow(const Finding& finding) {
  return finding.result.verdict == Verdict::timeout ||
         finding.result.signature.starts_with("memory-limit");
}

// The tasks that still need a cause. One for each group makes most of the table, so those lead.
std::vector<std::size_t> to_explain(const std::vector<Task>& tasks) {
  std::vector<std::size_t> indexes;
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    if (!tasks[task].finding.diagnosis && !is_slow(tasks[task].finding)) indexes.push_back(task);
  }
  std::set<std::string> groups;
  std::stable_partition(indexes.begin(), indexes.end(), [&](std::size_t task) {
    return groups.insert(tasks[task].finding.group() + tasks[task].finding.target).second;
  });
  return indexes;
}

// First the causes, after which it calls `on_causes` if work is left, and then the rest, beside
// `slow_job`.
void work_off(const std::vector<Task>& tasks, FindingStore& store, unsigned jobs, Seconds time,
              const std::function<void()>& on_causes, const std::function<void()>& slow_job) {
  const std::vector<std::size_t> unexplained = to_explain(tasks);
  const std::size_t explanations = unexplained.size();
  std::atomic<std::size_t> explained = 0;
  std::atomic<std::size_t> finished = 0;
  std::vector<std::mutex> in_use(tasks.size());
  std::vector<Seconds> spent(tasks.size());
  const Clock::time_point started = Clock::now();
  bool has_called = false;
  const Heartbeat heartbeat{[&] {
    const bool knows_causes = explained == explanations;
    if ((knows_causes || since(started) > longest_without_a_table) &&
        !std::exchange(has_called, true))
      on_causes();
    show_progress(fmt::format("{:.0f} s | {} of {} {}", since(started).count(),
                              knows_causes ? finished.load() : explained.load(),
                              counted(knows_causes ? tasks.size() : explanations, "finding"),
                              knows_causes ? "finished" : "explained"));
  }};
  const auto finish = [&](const Task& task, unsigned thread) {
    std::vector<Executor*> others;
    others.reserve(task.others.size());
    for (Bench* bench : task.others) others.push_back(&bench->executors[thread]);
    if (const std::optional<Finding> finding = store.find(task.finding.id))
      finish_finding(store, *finding, task.own->executors[thread], others, time);
  };
  const auto timed = [&](std::size_t index, const std::function<void()>& work) {
    const std::scoped_lock lock{in_use[index]};
    const Clock::time_point begun = Clock::now();
    work();
    spent[index] += since(begun);
  };

  WorkQueue queue;
  for (const std::size_t index : unexplained) {
    queue.add(Pace::urgent, [&, index](unsigned thread) {
      timed(index, [&] {
        explain_finding(store, tasks[index].finding, {&tasks[index].own->executors[thread], 1},
                        std::min(time, explaining_time));
      });
      ++explained;
    });
  }
  queue.add(Pace::slow, [&](unsigned /*thread*/) {
    slow_job();
    for (const Task& task : tasks_like(tasks, store))
      queue.add(Pace::slow, [&, task](unsigned thread) { finish(task, thread); });
  });
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    queue.add(is_slow(tasks[index].finding) ? Pace::slow : Pace::quick,
              [&, index](unsigned thread) {
                timed(index, [&] { finish(tasks[index], thread); });
                ++finished;
              });
  }
  queue.run(jobs);
  if (spent.empty()) return;
  std::sort(spent.begin(), spent.end());
  tell(fmt::format("That took {:.0f} s; a finding took {:.1f} s of a core at the median.",
                   since(started).count(), spent[spent.size() / 2].count()));
}

// Writes the page, and returns the table.
std::string rank(const Layout& layout, const FindingStore& store, const Output& page, bool mutes) {
  const std::vector<Finding> findings = store.all();
  const std::vector<Bug> bugs = bugs_with_states(layout, findings);
  page.write(html_report(bugs, read_history(layout.history()), mutes));
  if (bugs.empty()) return "No findings.\n";
  return fmt::format("\n{}\n{}\n{}\nAll of them: {}\nThe first:   {}\n",
                     bug_table(bugs, mutes, bugs_shown), count_findings(findings), count_bugs(bugs),
                     printable(page.path().string()),
                     printable((bugs[0].lead().folder / "report.md").string()));
}

std::string json_lines(const std::vector<Bug>& bugs) {
  std::string lines;
  for (std::size_t index = 0; index < bugs.size(); ++index) {
    for (const Finding& finding : bugs[index].findings) {
      const Json diagnosis = finding.diagnosis.value_or(Diagnosis{});
      lines += json_line_of({{"bug", index + 1},
                             {"finding", finding.id},
                             {"file", finding.folder.string()},
                             {"target", finding.target},
                             {"signature", finding.result.signature},
                             {"group", finding.group()},
                             {"fault", BugCells{{{finding}}, false}.fault},
                             {"flaky", finding.flaky},
                             {"repeats", diagnosis["repeats"]},
                             {"minimized", finding.minimized},
                             {"owner", owner_of(finding)},
                             {"cause", diagnosis["cause"]},
                             {"versions", diagnosis["versions"]},
                             {"check_in", place_of_check(finding)},
                             {"published", bugs[index].published}});
    }
  }
  return lines;
}

}  // namespace

int triage_command(const CommonOptions& common, const TriageOptions& options) {
  const Layout layout{options.folder};
  layout.require_campaign();
  if (common.memory || common.timeout ||
      (!common.flavour.variables.empty() && !asks_for_valgrind(common))) {
    fail(
        "each finding keeps its own limits and flavour; only --libs and --sanitizer valgrind add "
        "others");
  }
  require_generous_ulimits({}, true);
  FindingStore store{layout.findings()};
  store.synchronize();
  const Output page{layout.root / "report.html", Output::Kind::page, common.force};
  Benches benches{common.jobs};
  if (asks_for_valgrind(common)) confirm_with_valgrind(layout, store, benches);
  const std::vector<Task> tasks = plan_tasks(common, store, benches);
  const std::optional<Build> pending_judge = build_for_pending(common, layout);
  tell(fmt::format("Finishing {} of {}. Ctrl-C stops, and `{} triage {}` resumes.", tasks.size(),
                   counted(store.all().size(), "finding"), common.self,
                   shell_word(options.folder)));
  std::string first_table;
  bool was_interrupted = false;
  try {
    const std::function<void()> show_table = [&] {
      if (options.json || !first_table.empty()) return;
      print(first_table = rank(layout, store, page, !common.no_mute));
      tell("Minimizing, C programs and slow findings follow.");
    };
    work_off(tasks, store, common.jobs, Seconds{options.seconds}, show_table, [&] {
      if (pending_judge) judge_pending(*pending_judge, layout, store);
    });
    std::vector<Task> later = plan_tasks(common, store, benches);
    std::erase_if(later, [&](const Task& task) {
      return std::any_of(tasks.begin(), tasks.end(),
                         [&](const Task& tried) { return tried.finding.id == task.finding.id; });
    });
    work_off(later, store, common.jobs, Seconds{options.seconds}, show_table, [] {});
  } catch (const Interrupted&) {
    was_interrupted = true;
  }

  const std::vector<Finding> findings = store.all();
  const std::string table = rank(layout, store, page, !common.no_mute);
  if (options.json) {
    print(json_lines(bugs_with_states(layout, findings)));
  } else if (table != first_table) {
    print(table);
  }
  if (was_interrupted) throw Interrupted{};
  const auto unfinished = std::count_if(findings.begin(), findings.end(),
                                        [](const Finding& one) { return !is_finished(one, {}); });
  if (unfinished != 0)
    fail("{} not finished within --time; the same command goes on",
         counted(static_cast<std::size_t>(unfinished), "finding"));
  if (store.count_damaged() != 0)
    fail("{} cannot be read", counted(store.count_damaged(), "finding"));
  return nothing_found;
}

}  // namespace scifuzz::repro
