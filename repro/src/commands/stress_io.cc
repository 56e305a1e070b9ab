// `repro stress --io`
#include "commands/stress_progress.h"
#include "io/text.h"
#include "replay/io_run.h"

namespace scifuzz::repro {
namespace {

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
    progress_.go_through(collect_inputs(options_.inputs), std::bind_front(&IoStress::stress, this));
    if (progress_.is_cut_short)
      progress_.answers.add(Answer::unknown("the faults that were not tried may lose data"));
    return progress_.answers.exit_status();
  }

 private:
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
    if (gap != nullptr) progress_.answers.add(Answer::unknown(file.string() + ": " + gap));
  }

  void stress(const fs::path& file) {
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
    progress_.start_clock();
    for_each_in_parallel(
        faults.size(), common_.jobs,
        [&](unsigned thread, std::size_t index) {
          if (progress_.is_time_up()) return;
          endings[index] = runner(thread).run(faults[index]);
          if (is_finding(endings[index]->result.verdict))
            kept[index] = keep(file, faults[index], runner(thread).output_folder());
        },
        [&](std::size_t index) {
          progress_.is_cut_short |= !endings[index];
          if (const auto ending = std::exchange(endings[index], {})) {
            const std::string fault = describe(faults[index], clean.calls(faults[index].side));
            progress_.show({file, "reader", fault, kept[index], ending->detail}, ending->result);
          }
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

  const CommonOptions& common_;
  const StressOptions& options_;
  ReaderCommand command_;
  StressProgress progress_{options_, "fault"};
};

}  // namespace

int stress_io(const CommonOptions& common, const StressOptions& options) {
  return IoStress{common, options}.run();
}

}  // namespace scifuzz::repro
