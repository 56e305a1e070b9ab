// AFL++ works in a folder of its own. What it finds moves to the campaign's as it appears.
#include <algorithm>
#include <set>

#include "base/process_tree.h"
#include "builds/catalogue.h"
#include "engines/fuzzer.h"
#include "io/error.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr Seconds harvest_pause{0.25};
constexpr Seconds time_to_stop{2};

// It starts afresh after this long, which empties its folder and takes in the pruned corpus.
constexpr Seconds longest_session{6 * 3600};

class Session {
 public:
  explicit Session(const FuzzerTask& task) : task_(task), results_(folder_ / "afl/main") {}

  void run(Environment environment) {
    // A copy, since AFL++ stops when another fuzzer removes a file that it has listed.
    copy_files(task_.layout.corpus(task_.target), folder_ / "start");
    environment.merge(afl_environment(folder_.path()));
    environment["ASAN_OPTIONS"] += ":abort_on_error=1:handle_abort=0";
    environment["UBSAN_OPTIONS"] += ":abort_on_error=1:handle_abort=0";
    if (!format_of(task_.target).name.empty()) {
      environment["AFL_CUSTOM_MUTATOR_LIBRARY"] = own_folder() / "scifuzz_afl_mutator.so";
    }
    Worker launcher = Worker::launcher(environment);
    const auto keep_the_end = [&](std::string_view text) {
      log_ += text;
      log_.erase(0, log_.size() - std::min<std::size_t>(log_.size(), 600));
    };
    Child child{launcher, command(), memory_file({}), keep_the_end, keep_the_end};
    const Clock::time_point started = Clock::now();
    while (!task_.is_over() && since(started) < longest_session) {
      const bool ended = child.wait(harvest_pause).has_value();
      harvest(child);
      if (ended && !task_.is_over()) fail("afl-fuzz stopped on {}: {}", task_.target, trim(log_));
    }
    kill(child.pid(), SIGINT);  // It writes its figures last.
    child.wait(time_to_stop);
    harvest(child);
    if (const std::string stability = figure("stability"); !stability.empty()) {
      tell(fmt::format("{}: AFL++ stability is {}", task_.target, stability));
    }
  }

 private:
  [[nodiscard]] Arguments command() const {
    Arguments words{"afl-fuzz", "-i", folder_ / "start", "-o", folder_ / "afl",
                    // Only a main instance takes in what other fuzzers add to the corpus.
                    "-M", "main", "-F", fs::absolute(task_.layout.corpus(task_.target)),
                    // It tightens this to suit the seeds. A hang is confirmed later.
                    "-t", "1000+"};
    const fs::path dictionary = task_.build.folder / (task_.target + ".dict");
    if (fs::exists(dictionary)) words.insert(words.end(), {"-x", dictionary});
    const fs::path logger = task_.build.folder / (task_.target + "_cmplog");
    if (fs::exists(logger)) words.insert(words.end(), {"-c", logger, "-l", "1"});
    words.insert(words.end(),
                 {"--", task_.build.program(task_.target, "fuzzer"), afl_inputs_per_process});
    return words;
  }

  // AFL++ writes them once it has run the corpus, then each minute, and at its end.
  [[nodiscard]] std::string figure(std::string_view name) const {
    const fs::path file = results_ / "fuzzer_stats";
    const std::string figures = fs::exists(file) ? read_text(file) : "";
    for (const std::string_view line : split_lines(figures)) {
      if (line.starts_with(name)) return split(line, ' ').back();
    }
    return {};
  }

  // A file is taken on second sight, when AFL++ has finished writing it, or has ended.
  void harvest(Child& child) {
    const bool has_ended = child.wait(Seconds::zero()).has_value();
    task_.counters.follow(child.status(), progress_);
    for (const std::string kind : {"queue", "crashes", "hangs"}) {
      for (const fs::path& path : list_folder(results_ / kind)) {
        const std::string name = path.filename();
        if (!name.starts_with("id:") || contains(name, "orig:") || contains(name, "sync:"))
          continue;
        if (sighted_.insert(path).second && !has_ended) continue;
        if (taken_.insert(path).second) take(kind, path);
      }
    }
    raise_to(task_.counters.edges, std::strtoull(figure("edges_found").c_str(), nullptr, 10));
    if (!taken_.empty() ||
        std::atoi(figure("cur_item").c_str()) + std::atoi(figure("cycles_done").c_str()) > 0)
      task_.counters.has_mutated = true;
    for (const pid_t process : descendants(child.pid())) {
      const std::uint64_t resident = resident_bytes(process);
      raise_to(task_.counters.most_resident, resident);
      if (resident > resident_limit) kill(process, SIGKILL);
    }
  }

  void take(const std::string& kind, const fs::path& path) const {
    const Buffer input = read_file(path);
    const std::string name = fingerprint(input);
    if (kind == "queue") return write_file(task_.layout.corpus(task_.target) / name, input);
    const Candidate candidate{task_.target, task_.layout.pending(task_.target) /
                                                ((kind == "hangs" ? "timeout-" : "crash-") + name)};
    write_file(candidate.input, input);
    task_.on_candidate(candidate);
  }

  const FuzzerTask& task_;
  ScratchFolder folder_;
  fs::path results_;
  std::string log_;
  Counters::Progress progress_;
  std::set<fs::path> sighted_;
  std::set<fs::path> taken_;
};

}  // namespace

Environment afl_environment(const fs::path& scratch) {
  Environment environment{{"TMPDIR", scratch}, {"AFL_SYNC_TIME", "1"}};
  for (const char* name :
       {"AFL_NO_UI", "AFL_FAST_CAL", "AFL_CMPLOG_ONLY_NEW", "AFL_ALLOW_TMP",
        // Cutting bytes out of a file moves every address.
        "AFL_DISABLE_TRIM",
        // Changing the machine's settings takes root, and Slurm pins the cores.
        "AFL_SKIP_CPUFREQ", "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES", "AFL_NO_AFFINITY"}) {
    environment[name] = "1";
  }
  return environment;
}

void run_afl(const FuzzerTask& task, const Environment& environment) {
  Session{task}.run(environment);
}

}  // namespace scifuzz::repro
