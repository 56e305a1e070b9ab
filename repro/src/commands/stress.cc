#include <deque>

#include "builds/catalogue.h"
#include "commands/stress_progress.h"
#include "exec/executor.h"
#include "io/text.h"
#include "replay/stress_plan.h"

namespace scifuzz::repro {
namespace {

struct Subject {
  fs::path file;
  Arguments targets;
  std::string expected_output;
  Variants variants;
};

struct Trial {
  StressPlan::Step step;
  std::vector<Result> results = {};  // for each target; none once the time is up
  std::string kept = {};
};

class Stress {
 public:
  Stress(const CommonOptions& common, const StressOptions& options)
      : common_(common),
        options_(options),
        files_(collect_inputs(options.inputs)),
        bench_(choose_build(common.single_flavour(), common.goals_for(files_)), common.jobs,
               common.reader_command()) {}

  int run() {
    // All are checked first, so that a mistake does not surface after an hour.
    for (const fs::path& file : files_) check_valid(file);
    if (!options_.out.empty()) fs::create_directories(options_.out);
    progress_.go_through(files_, std::bind_front(&Stress::stress, this));
    return progress_.answers.exit_status();
  }

 private:
  Result replay(unsigned thread, const std::string& target, Bytes content, const fs::path& file,
                const WorkingCopy* copy = nullptr) {
    return bench_.executors[thread].run({.target = target,
                                         .input = content,
                                         .limits = common_.limits(),
                                         .wants_report = false,
                                         .file_name = file.filename(),
                                         .copy = copy});
  }

  void check_valid(const fs::path& file) {
    const Buffer content = read_file(file);
    const Arguments targets = common_.targets_for(content);
    if (targets.empty() || format_of(targets[0]).map(content).fields.empty()) {
      fail("{} is in no format that is recognized; try --target", file.string());
    }
    for (const std::string& target : targets) {
      const Result result = replay(0, target, content, file);
      if (result.verdict == Verdict::ok) continue;
      fail("{} must be a valid file, but its verdict under {} is {}: {}", file.string(),
           common_.label(target), name_of(result.verdict),
           is_finding(result.verdict) ? result.signature : result.refusal);
    }
  }

  // Empty where output cannot be judged.
  std::string expected_output(const std::string& target, Bytes content, const fs::path& file) {
    if (common_.reader.empty()) return {};
    std::string digest = replay(0, target, content, file).output_digest;
    if (digest == replay(0, target, content, file).output_digest) return digest;
    tell(fmt::format(
        "repro: the reader's output for {} changes from run to run, so values are not judged",
        file.string()));
    return {};
  }

  void stress(const fs::path& file) {
    const Buffer content = read_file(file);
    const Arguments targets = common_.targets_for(content);
    const Subject subject{file,
                          targets,
                          expected_output(targets[0], content, file),
                          {format_of(targets[0]).map, content}};
    std::deque<WorkingCopy> copies;
    while (copies.size() < common_.jobs) copies.emplace_back(content, file.filename());
    StressPlan plan{subject.variants};
    // A few at a time, so that the first results do not wait for the last variants to be derived.
    for (std::size_t batch = common_.jobs; !progress_.is_cut_short;
         batch = std::min(2 * batch, 64UL * common_.jobs)) {
      std::vector<Trial> trials;
      for (std::optional<StressPlan::Step> step; trials.size() < batch && (step = plan.next());)
        trials.push_back({std::move(*step)});
      if (trials.empty()) return;
      progress_.start_clock();
      for_each_in_parallel(
          trials.size(), common_.jobs,
          [&](unsigned thread, std::size_t index) {
            if (!progress_.is_time_up()) attempt(subject, thread, copies[thread], trials[index]);
          },
          [&](std::size_t index) {
            const Trial& trial = trials[index];
            progress_.is_cut_short |= trial.results.empty();
            for (std::size_t target = 0; target < trial.results.size(); ++target) {
              progress_.show(
                  {file, common_.label(targets[target]), describe(trial.step.variant), trial.kept},
                  trial.results[target]);
            }
            show_progress(fmt::format("{}: {} of at most {} variants", file.string(),
                                      plan.position(), subject.variants.all().size()));
          });
    }
  }

  void attempt(const Subject& subject, unsigned thread, WorkingCopy& copy, Trial& trial) {
    copy.become(trial.step.changes);
    for (const std::string& target : subject.targets) {
      Result& result =
          trial.results.emplace_back(replay(thread, target, copy.content(), subject.file, &copy));
      if (result.verdict == Verdict::ok && subject.variants.is_incomplete(trial.step.variant) &&
          !subject.expected_output.empty() && result.output_digest != subject.expected_output) {
        result.verdict = Verdict::wrong_value;
        result.signature = "a truncated file is accepted with different output";
      }
      if (is_finding(result.verdict) && trial.kept.empty())
        trial.kept = keep(subject.file, copy.content());
    }
  }

  // Named by content, so that no run and no other file can overwrite it with something else.
  [[nodiscard]] std::string keep(const fs::path& file, Bytes content) const {
    if (options_.out.empty()) return {};
    const fs::path path =
        fs::path(options_.out) / fmt::format("{}-{}{}", file.stem().string().substr(0, 200),
                                             fingerprint(content).substr(0, 12),
                                             file.extension().string());
    write_file(path, content);
    return path;
  }

  const CommonOptions& common_;
  const StressOptions& options_;
  std::vector<fs::path> files_;
  Bench bench_;
  StressProgress progress_{options_, "variant"};
};

}  // namespace

int stress_command(const CommonOptions& common, const StressOptions& options) {
  return options.io ? stress_io(common, options) : Stress{common, options}.run();
}

}  // namespace scifuzz::repro
