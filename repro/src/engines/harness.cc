// The user's own libFuzzer program has no runner. With our mutator it outlives a crash by itself,
// and else it is started again. libFuzzer's fork mode would do that too, but ran half as many
// inputs.
#include "exec/harness.h"

#include "builds/catalogue.h"
#include "engines/fuzzer.h"
#include "engines/libfuzzer_log.h"
#include "io/error.h"
#include "io/text.h"
#include "mutate/sweep.h"
#include "protocol/variables.h"

#include <csignal>

namespace scifuzz::repro {
namespace {

constexpr double sweep_share = 0.125;
constexpr std::size_t variants_at_once = 64;
constexpr Seconds between_looks{0.1};
constexpr Seconds time_to_stop{1};
// The report of a fault can wait forever for a lock, in a damaged heap, and -timeout is off by
// then.
constexpr Seconds longest_report{5};

Environment environment_for(const FuzzerTask& task) {
  Environment environment = harness_environment(harness_allocation_limit, false);
  environment["ASAN_OPTIONS"] += ":malloc_context_size=0";
  environment[format_variable] = format_of(task.target).name;
  environment[keep_going_variable] = "1";
  return environment;
}

class Session {
 public:
  explicit Session(const FuzzerTask& task)
      : task_(task),
        fuzzing_(Worker::launcher(environment_for(task))),
        sweeping_(Worker::launcher(environment_for(task))),
        sweep_(task.unswept.c_str(), format_of(task.target).map) {
    // libFuzzer hands its paths to a shell unquoted, so it gets plain relative ones.
    fs::create_symlink(task.build.harness(), folder_ / "harness");
    fs::create_symlink(fs::absolute(task.corpus), folder_ / "corpus");
    fs::create_directory(folder_ / "fuzzed");
  }

  void run() {
    Arguments command = command_with(
        {"-artifact_prefix=fuzzed/", "-entropic=0", "-reload=5", "-print_final_stats=1", "corpus"});
    if (const fs::path dictionary = task_.build.folder / (task_.target + ".dict");
        fs::exists(dictionary))
      command.push_back("-dict=" + dictionary.string());
    while (!task_.is_over()) run_once(command);
  }

 private:
  [[nodiscard]] Arguments command_with(const Arguments& more) const {
    Arguments command{"env",
                      "--chdir",
                      folder_.path(),
                      "TMPDIR=.",
                      "./harness",
                      "-timeout=1",
                      "-detect_leaks=0",
                      fmt::format("-rss_limit_mb={}", resident_limit / mebibyte)};
    command.insert(command.end(), more.begin(), more.end());
    return command;
  }

  void run_once(const Arguments& command) {
    std::vector<Buffer> inputs;
    LibFuzzerLog log{[&](const fs::path& name, const std::string& report) {
      // A fork may have written the same input again, which is gone by now.
      const fs::path file = folder_ / "fuzzed" / name;
      std::optional<Buffer> input = fs::exists(file) ? hand_over_file(file, report) : std::nullopt;
      if (input && !log.has_read_the_corpus) inputs.push_back(std::move(*input));
    }};
    Clock::time_point last_heard = Clock::now();
    Child child{fuzzing_, command, memory_file({}), {}, [&](std::string_view text) {
                  log.take(text);
                  last_heard = Clock::now();
                }};
    std::uint64_t counted = 0;
    for (bool has_ended = false; !has_ended;) {
      const bool is_over = task_.is_over();
      if (is_over) kill(-child.pid(), SIGINT);  // It then prints how many inputs it has run.
      has_ended = child.wait(is_over ? time_to_stop : between_looks).has_value() ||
                  (log.is_reporting && since(last_heard) > longest_report);
      task_.counters.executions += log.executions - std::exchange(counted, log.executions);
      raise_to(task_.counters.edges, log.edges);
      if (log.has_read_the_corpus && log.executions > log.corpus_executions)
        task_.counters.has_mutated = true;
      if (is_over) return;
      if (task_.is_over() || !log.has_read_the_corpus || swept_ > since(started_) * sweep_share)
        continue;
      const Clock::time_point begun = Clock::now();
      sweep();
      swept_ += since(begun);
    }
    if (log.has_read_the_corpus || task_.is_over()) return;
    if (inputs.empty() || !drop_from_corpus(inputs[0]))
      fail("{} stopped before it had read its first files: {}", task_.build.harness().string(),
           last_line(log.recent));
  }

  // It would stop every start. It is a finding now, and a seed comes back with the next campaign.
  [[nodiscard]] bool drop_from_corpus(const Buffer& input) const {
    for (const fs::path& entry : list_folder(task_.corpus)) {
      std::error_code is_gone;
      if (fs::file_size(entry, is_gone) == input.size() && read_file(entry) == input)
        fs::remove(entry);
    }
    return !input.empty();
  }

  // Merging is libFuzzer's way to run given files and go on after a crash.
  void sweep() {
    fs::remove_all(folder_ / "sweep");
    for (const char* part : {"variants", "kept", "stopped"})
      fs::create_directories(folder_ / "sweep" / part);
    std::size_t count = 0;
    for (std::size_t draw = 0; draw < 16 * variants_at_once && count < variants_at_once; ++draw) {
      if (const std::optional<Buffer> variant = sweep_.next(random_(), mebibyte))
        write_file(folder_ / "sweep/variants" / std::to_string(count++), *variant);
    }
    if (count == 0) return;
    run_capped(sweeping_,
               {command_with({"-artifact_prefix=sweep/stopped/", "-merge=1", "sweep/kept",
                              "sweep/variants"})},
               {4 * resident_limit, Seconds{10}});
    task_.counters.executions += count;
    for (const fs::path& file : list_folder(folder_ / "sweep/stopped")) hand_over_file(file, {});
  }

  std::optional<Buffer> hand_over_file(const fs::path& file, const std::string& log) {
    if (!is_named_by_an_engine(file)) return {};
    const Candidate candidate{task_.target, task_.layout.pending(task_.target) / file.filename()};
    Buffer input = read_file(file);
    if (!log.empty()) write_file(candidate.log(), log);
    write_file(candidate.input, input);
    fs::remove(file);
    task_.on_candidate(candidate);
    return input;
  }

  const FuzzerTask& task_;
  ScratchFolder folder_;
  Worker fuzzing_;
  Worker sweeping_;
  Sweep sweep_;
  std::mt19937_64 random_{std::random_device{}()};
  Clock::time_point started_ = Clock::now();
  Seconds swept_{0};
};

}  // namespace

void run_harness(const FuzzerTask& task) { Session{task}.run(); }

}  // namespace scifuzz::repro
