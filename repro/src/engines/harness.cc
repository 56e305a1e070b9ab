// The user's own libFuzzer program has no runner. With our mutator it outlives a crash by itself,
// and else it is started again. libFuzzer's fork mode would do that too, but ran half as many
// inputs.
#include "replay/harness.h"

#include <charconv>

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
constexpr std::size_t max_log_size = 256 * kibibyte;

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
    log_.clear();
    executions_ = 0;
    has_read_the_corpus_ = false;
    Child child{fuzzing_, command, memory_file({}), {}, [&](std::string_view text) { take(text); }};
    while (!child.wait(between_looks)) {
      if (task_.is_over()) return;
      if (!has_read_the_corpus_ || swept_ > since(started_) * sweep_share) continue;
      const Clock::time_point begun = Clock::now();
      sweep();
      swept_ += since(begun);
    }
    const std::vector<Buffer> inputs = hand_over("fuzzed", log_);
    if (has_read_the_corpus_) return;
    if (inputs.empty() || !drop_from_corpus(inputs[0]))
      fail("{} stopped before it had read its first files: {}", task_.build.harness().string(),
           last_line(log_));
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
    hand_over("sweep/stopped", {});
  }

  void take(std::string_view text) {
    partial_line_ += text;
    const std::size_t whole = partial_line_.rfind('\n') + 1;
    for (const std::string_view line :
         split_lines(std::string_view{partial_line_}.substr(0, whole)))
      take_line(line);
    partial_line_.erase(0, partial_line_.size() > max_log_size ? std::string::npos : whole);
  }

  void take_line(std::string_view line) {
    const bool is_progress = line.starts_with('#') && contains(line, " cov: ");
    const std::uint64_t executions =
        number_after(line, is_progress ? "#" : "number_of_executed_units: ");
    if (executions > executions_)
      task_.counters.executions += executions - std::exchange(executions_, executions);
    if (is_progress) raise_to(task_.counters.edges, number_after(line, " cov: "));
    if (is_progress || log_.size() > max_log_size) log_.clear();
    has_read_the_corpus_ =
        has_read_the_corpus_ || (line.starts_with('#') && contains(line, "INITED"));
    (log_ += line) += '\n';
    constexpr std::string_view saved = "Test unit written to fuzzed/";
    if (const std::size_t at = line.find(saved); at != line.npos && has_read_the_corpus_) {
      // A fork may have written the same input again, which is gone by now.
      const fs::path file =
          folder_ / "fuzzed" / fs::path(line.substr(at + saved.size())).filename();
      if (fs::is_regular_file(file)) hand_over_file(file, log_);
      log_.clear();
    }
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

  std::vector<Buffer> hand_over(const std::string& folder, const std::string& log) {
    std::vector<Buffer> inputs;
    for (const fs::path& file : list_folder(folder_ / folder)) {
      if (std::optional<Buffer> input = hand_over_file(file, log))
        inputs.push_back(std::move(*input));
    }
    return inputs;
  }

  const FuzzerTask& task_;
  ScratchFolder folder_;
  Worker fuzzing_;
  Worker sweeping_;
  Sweep sweep_;
  std::mt19937_64 random_{std::random_device{}()};
  Clock::time_point started_ = Clock::now();
  Seconds swept_{0};
  std::string partial_line_;
  std::string log_;
  std::uint64_t executions_ = 0;  // since the program started
  bool has_read_the_corpus_ = false;
};

}  // namespace

void run_harness(const FuzzerTask& task) { Session{task}.run(); }

}  // namespace scifuzz::repro
