// `repro stress --io`
#include "commands/commands.h"
#include "io/json.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "replay/io_run.h"
#include "report/run_summary.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t faults_listed = 5;

// Those that last come first, and from the end: a full disk is the likeliest fault, and is most
// often overlooked when a file is closed.
std::vector<IoFault> faults_for(const IoTrial& clean) {
  std::vector<IoFault> faults;
  for (const bool lasts : {true, false}) {
    for (const IoFault::Side side : {IoFault::writes, IoFault::reads}) {
      for (std::uint64_t number = clean.calls(side); number > 0; --number)
        faults.push_back({side, lasts, number});
    }
  }
  return faults;
}

class IoStress {
 public:
  IoStress(const CommonOptions& common, const StressOptions& options)
      : common_(common), options_(options), command_(common.reader_command()) {
    if (!command_) fail("--io needs a --reader");
    if (command_.is_persistent)
      fail("--io starts the command for each fault, so it cannot be --persistent");
  }

  int run() {
    const std::vector<fs::path> files = collect_inputs(options_.inputs);
    try {
      for (const fs::path& file : files) stress(file);
    } catch (const Interrupted&) {
      if (!options_.json) print(summary_.text(faults_listed));
      fail("interrupted; the results are of the faults that were tried");
    }
    if (!options_.json) print(summary_.text(faults_listed));
    if (is_cut_short_) tell("repro: --time was up, so not every fault was tried");
    return answers_.exit_status();
  }

 private:
  [[nodiscard]] bool is_time_up() const {
    return options_.seconds > 0 && started_ && since(*started_) >= Seconds{options_.seconds};
  }

  // Only a run shows which libraries the outputs need.
  Build build_for(const fs::path& file) const {
    Bench plain{choose_build(common_.single_flavour(), {}), 1, command_};
    const IoRunner first{plain.executors[0], file, common_.limits()};
    return choose_build(common_.single_flavour(),
                        tools_for("describe", formats_in(first.expected_folder())));
  }

  void note_what_cannot_fail(const fs::path& file, const IoTrial& clean) {
    const bool has_output = std::ranges::any_of(
        command_.words, [](const std::string& word) { return contains(word, output_placeholder); });
    const char* gap = clean.has_mapped
                          ? "the command maps a file into memory, where no I/O can be intercepted"
                      : clean.reads == 0                ? "no read of the input was intercepted"
                      : has_output && clean.writes == 0 ? "no write of the output was intercepted"
                                                        : nullptr;
    if (gap != nullptr) answers_.add(Answer::unknown(file.string() + ": " + gap));
  }

  void stress(const fs::path& file) {
    if ((is_cut_short_ |= is_time_up())) return;
    Bench bench{build_for(file), common_.jobs, command_};
    std::vector<std::optional<IoRunner>> runners(common_.jobs);
    const auto runner = [&](unsigned thread) -> IoRunner& {
      if (!runners[thread])
        runners[thread]
            .emplace(bench.executors[thread], file, common_.limits())
            .require_agreement();
      return *runners[thread];
    };
    const IoTrial clean = runner(0).without_a_fault();
    note_what_cannot_fail(file, clean);
    const std::vector<IoFault> faults = faults_for(clean);
    std::vector<std::optional<IoRunner::Ending>> endings(faults.size());
    std::vector<std::string> kept(faults.size());
    if (!started_) started_ = Clock::now();
    for_each_in_parallel(
        faults.size(), common_.jobs,
        [&](unsigned thread, std::size_t index) {
          if (is_time_up()) return;
          endings[index] = runner(thread).run(faults[index]);
          if (is_finding(endings[index]->result.verdict))
            kept[index] = keep(file, faults[index], runner(thread).output_folder());
        },
        [&](std::size_t index) {
          is_cut_short_ |= !endings[index];
          if (const auto ending = std::exchange(endings[index], {}))
            show(file, describe(faults[index], clean.calls(faults[index].side)), *ending,
                 kept[index]);
          show_progress(
              fmt::format("{}: {} of {} faults", file.string(), index + 1, faults.size()));
        });
  }

  // In a folder of its own, so that nothing is overwritten.
  [[nodiscard]] std::string keep(const fs::path& file, const IoFault& fault,
                                 const fs::path& outputs) const {
    if (options_.out.empty() || fs::is_empty(outputs)) return {};
    fs::create_directories(options_.out);
    const std::string stem = fmt::format("{}-{}-{}{}", file.stem().string().substr(0, 200),
                                         fault.side == IoFault::reads ? "read" : "write",
                                         fault.number, fault.lasts ? "-on" : "");
    fs::path folder = fs::path(options_.out) / stem;
    for (unsigned copy = 2; !fs::create_directory(folder); ++copy)
      folder = fs::path(options_.out) / fmt::format("{}.{}", stem, copy);
    fs::copy(outputs, folder, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    return folder;
  }

  void show(const fs::path& file, const std::string& fault, const IoRunner::Ending& ending,
            const std::string& kept) {
    const Result& result = ending.result;
    const bool is_skipped = result.verdict == Verdict::skipped;
    summary_.add(fmt::format("{}: {}{}{}", kept.empty() ? file.string() : kept, fault,
                             ending.detail.empty() ? "" : "; ", ending.detail),
                 result);
    answers_.add(
        is_skipped ? Answer::unknown(fmt::format("{}: {}: {}", file.string(), fault, ending.detail))
                   : any_fault(result));
    if (is_finding(result.verdict) && announced_.insert(result.signature).second)
      tell(fmt::format("new: {}: {}", fault, result.signature));
    if (!options_.json) return;
    Json line{{"file", file.string()},
              {"target", "reader"},
              {"verdict", name_of(result.verdict)},
              {"signature", result.signature},
              {"variant", fault}};
    if (is_finding(result.verdict)) line["group"] = group_of(result.verdict, result.signature);
    if (result.verdict == Verdict::rejected) line["reason"] = result.refusal;
    if (!ending.detail.empty()) line[is_skipped ? "reason" : "difference"] = ending.detail;
    if (!kept.empty()) line["kept"] = kept;
    print(json_line_of(line));
  }

  const CommonOptions& common_;
  const StressOptions& options_;
  ReaderCommand command_;
  RunSummary summary_;
  Answers answers_{"no fault was tried"};
  std::set<std::string> announced_;
  std::optional<Clock::time_point> started_;
  bool is_cut_short_ = false;
};

}  // namespace

int stress_io(const CommonOptions& common, const StressOptions& options) {
  return IoStress{common, options}.run();
}

}  // namespace scifuzz::repro
