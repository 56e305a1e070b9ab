// libFuzzer writes to the corpus and to pending/ itself.
#include <algorithm>

#include "base/process_tree.h"
#include "engines/fuzzer.h"
#include "engines/libfuzzer_log.h"
#include "io/error.h"
#include "io/text.h"
#include "protocol/variables.h"

namespace scifuzz::repro {
namespace {

constexpr int usual_inputs_to_wait = 30;
constexpr Seconds shortest_patience{0.04};
constexpr Seconds longest_patience{1};
constexpr Seconds time_to_die{1};

Arguments command_for(const FuzzerTask& task) {
  Arguments command{
      task.build.program(task.target, "fuzzer"),
      // Session::watch() stops a hang sooner. It is confirmed later, under the real limit.
      "-timeout=5", "-report_slow_units=1000000",
      // The inputs run in another process, whose memory Session::watch() looks at.
      "-rss_limit_mb=0", "-malloc_limit_mb=0",
      // Without that watch it would give the heap back each second, only to fault it in again.
      "-purge_allocator_interval=-1",
      // With thousands of rare features, this schedule takes more time than the target.
      "-entropic=0",
      // A shorter file with the same edges is no quicker here, and each would be stored and
      // replayed.
      "-reduce_inputs=0",
      // Looking for other fuzzers' finds takes a pass over the whole folder.
      "-reload=5",
      // Leaks are common, and are looked for in the corpus instead.
      "-detect_leaks=0", "-print_funcs=0",
      "-artifact_prefix=" + fs::absolute(task.layout.pending(task.target)).string() + "/",
      fs::absolute(task.corpus)};
  const fs::path dictionary = task.build.folder / (task.target + ".dict");
  if (fs::exists(dictionary)) command.push_back("-dict=" + dictionary.string());
  return command;
}

// One start of the program, which survives crashes by itself (see runner/runner.h).
class Session {
 public:
  explicit Session(const FuzzerTask& task) : task_(task) {}

  void run(Worker& launcher) {
    Child child{launcher, command_for(task_), memory_file({}), {}, [&](std::string_view text) {
                  log_.take(text);
                }};
    bool ended = false;
    while (!ended && !task_.is_over()) {
      ended = child.wait(Seconds{0.01}).has_value();
      watch(child.status());
    }
    child.kill();
    if (ended && progress_.executions == 0) {
      fail("the {} fuzzer stopped before its first input: {}", task_.target, trim(log_.recent));
    }
  }

 private:
  void watch(const Status& status) {
    const std::uint64_t before = progress_.executions;
    task_.counters.follow(status, progress_);
    raise_to(task_.counters.edges, log_.edges);
    // The first execution only starts the library.
    if (log_.has_read_the_corpus && progress_.executions > log_.corpus_executions + 1)
      task_.counters.has_mutated = true;
    if (progress_.executions != before) working_ += since(last_progress_);
    if (progress_.executions != before || !status.running) last_progress_ = Clock::now();

    const pid_t fuzzing = status.fuzzing_pid;
    if (fuzzing != std::exchange(fuzzing_, fuzzing)) {
      log_.is_reporting = false;
      last_alive_ = Clock::now();
    }
    if (fuzzing <= 0) return;
    // A signal in the middle of a report would end the process before it saves the input.
    if (fuzzing == aborted_ || log_.is_reporting) {
      // It may have blocked the signal, or got it while it held the allocator's lock.
      if (since(last_alive_) > time_to_die) kill(fuzzing, SIGKILL);
      return;
    }
    last_alive_ = Clock::now();
    const std::uint64_t resident = resident_bytes(fuzzing);
    raise_to(task_.counters.most_resident, resident + resident_bytes(status.engine_pid));
    const bool too_large = resident > resident_limit;
    if (!too_large && since(last_progress_) < patience()) return;
    kill(fuzzing, SIGABRT);  // The engine saves the input.
    aborted_ = fuzzing;
    aborted_for_ = too_large ? "oom-" : "timeout-";
    last_progress_ = Clock::now();
  }

  // libFuzzer's own limit is a second or two, and hangs are common enough to take most of the time.
  [[nodiscard]] Seconds patience() const {
    // The corpus holds no hang, and a seed that is stopped on a busy machine is lost to this run.
    if (!log_.has_read_the_corpus) return longest_patience;
    const Seconds usual =
        working_ / static_cast<double>(std::max<std::uint64_t>(progress_.executions, 1));
    return std::clamp(usual_inputs_to_wait * usual, shortest_patience, longest_patience);
  }

  void hand_over(const std::string& name, const std::string& report) {
    const fs::path folder = task_.layout.pending(task_.target);
    Candidate candidate{task_.target, folder / name};
    // The input may have crashed by itself just before our signal.
    if (const std::string reason = std::exchange(aborted_for_, {});
        !reason.empty() &&
        (contains(report, "Sanitizer: ABRT") || !contains(report, "Sanitizer")) &&
        !contains(report, "Assertion `")) {
      candidate.input = folder / (reason + name);
      std::error_code taken_by_another_campaign;
      fs::rename(folder / name, candidate.input, taken_by_another_campaign);
    }
    write_file(candidate.log(), report);
    task_.on_candidate(candidate);
  }

  const FuzzerTask& task_;
  LibFuzzerLog log_{std::bind_front(&Session::hand_over, this)};
  Counters::Progress progress_;
  pid_t fuzzing_ = 0;
  pid_t aborted_ = 0;
  std::string aborted_for_;
  Clock::time_point last_progress_ = Clock::now();
  Clock::time_point last_alive_ = Clock::now();
  Seconds working_{0};
};

}  // namespace

void run_libfuzzer(const FuzzerTask& task, const Environment& environment) {
  Environment with_runner = environment;
  with_runner[pending_variable] = fs::absolute(task.layout.pending(task.target));
  Worker launcher = Worker::launcher(with_runner);
  Session{task}.run(launcher);
}

}  // namespace scifuzz::repro
