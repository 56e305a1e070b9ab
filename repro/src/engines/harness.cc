// The user's own libFuzzer program has no runner, so libFuzzer's fork mode carries it past a crash.
#include "replay/harness.h"

#include <charconv>
#include <set>

#include "builds/catalogue.h"
#include "engines/fuzzer.h"
#include "io/error.h"
#include "io/text.h"
#include "mutate/sweep.h"
#include "protocol/variables.h"

namespace scifuzz::repro {
namespace {

constexpr double sweep_share = 0.125;
constexpr std::size_t variants_at_once = 64;
constexpr Seconds between_looks{0.1};

std::uint64_t number_after(std::string_view line, std::string_view label) {
  std::uint64_t number = 0;
  if (const std::size_t at = line.find(label); at != std::string_view::npos)
    std::from_chars(line.data() + at + label.size(), line.data() + line.size(), number);
  return number;
}

Environment environment_for(const FuzzerTask& task) {
  Environment environment = harness_environment(harness_allocation_limit, false);
  environment["ASAN_OPTIONS"] += ":malloc_context_size=0";
  environment[format_variable] = format_of(task.target).name;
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
    fs::create_directory(folder_ / "stopped");
  }

  void run() {
    Arguments command = command_with(
        {"-fork=1", "-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1", "corpus"});
    if (const fs::path dictionary = task_.build.folder / (task_.target + ".dict");
        fs::exists(dictionary)) {
      fs::create_symlink(dictionary, folder_ / "dictionary");
      command.emplace_back("-dict=dictionary");
    }
    Child child{fuzzing_, command, memory_file({}), {}, [&](std::string_view text) { take(text); }};
    const Clock::time_point started = Clock::now();
    Seconds swept{0};
    bool ended = false;
    while (!ended && !task_.is_over()) {
      ended = child.wait(between_looks).has_value();
      hand_over();
      if (!is_fuzzing_ || swept > since(started) * sweep_share) continue;
      const Clock::time_point begun = Clock::now();
      sweep();
      swept += since(begun);
    }
    if (ended && !is_fuzzing_)
      fail("{} did not start as a libFuzzer program does: {}", task_.build.harness().string(),
           last_words_);
    child.kill();
    hand_over();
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
                      fmt::format("-rss_limit_mb={}", resident_limit / mebibyte),
                      "-artifact_prefix=stopped/"};
    command.insert(command.end(), more.begin(), more.end());
    return command;
  }

  // Merging is libFuzzer's way to run given files and go on after a crash.
  void sweep() {
    fs::remove_all(folder_ / "sweep");
    fs::create_directories(folder_ / "sweep/kept");
    std::size_t count = 0;
    for (std::size_t draw = 0; draw < 16 * variants_at_once && count < variants_at_once; ++draw) {
      if (const std::optional<Buffer> variant = sweep_.next(random_(), mebibyte)) {
        fs::create_directory(folder_ / "sweep/variants");
        write_file(folder_ / "sweep/variants" / std::to_string(count++), *variant);
      }
    }
    if (count == 0) return;
    run_capped(sweeping_, {command_with({"-merge=1", "sweep/kept", "sweep/variants"})},
               {4 * resident_limit, Seconds{10}});
    task_.counters.executions += count;
  }

  void take(std::string_view text) {
    output_ += text;
    const std::size_t whole = output_.rfind('\n') + 1;
    for (const std::string_view line : split_lines(std::string_view{output_}.substr(0, whole))) {
      if (!trim(line).empty()) last_words_ = line;
      is_fuzzing_ = is_fuzzing_ || contains(line, "starting to fuzz");
      if (!line.starts_with('#') || !contains(line, " job: ")) continue;
      const std::uint64_t executions = number_after(line, "#");
      task_.counters.executions += executions - std::exchange(executions_, executions);
      raise_to(task_.counters.edges, number_after(line, " cov: "));
    }
    output_.erase(0, whole);
  }

  // A file that was there at the last look has been written to its end.
  void hand_over() {
    const std::vector<fs::path> files = list_folder(folder_ / "stopped");
    for (const fs::path& file : std::exchange(seen_, {files.begin(), files.end()})) {
      seen_.erase(file);
      const Candidate candidate{task_.target, task_.layout.pending(task_.target) / file.filename()};
      const bool is_a_fault = is_named_by_an_engine(file);
      if (is_a_fault) write_file(candidate.input, read_file(file));
      fs::remove(file);
      if (is_a_fault) task_.on_candidate(candidate);
    }
  }

  const FuzzerTask& task_;
  ScratchFolder folder_;
  Worker fuzzing_;
  Worker sweeping_;
  Sweep sweep_;
  std::mt19937_64 random_{std::random_device{}()};
  std::set<fs::path> seen_;
  std::string output_;
  std::string last_words_;
  std::uint64_t executions_ = 0;
  bool is_fuzzing_ = false;
};

}  // namespace

void run_harness(const FuzzerTask& task) { Session{task}.run(); }

}  // namespace scifuzz::repro
