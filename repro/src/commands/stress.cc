#include <deque>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "exec/executor.h"
#include "io/json.h"
#include "io/text.h"
#include "process/interrupt.h"
#include "replay/stress_plan.h"
#include "report/run_summary.h"
#include "verdict/answer.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t variants_listed = 5;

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
    try {
      for (const fs::path& file : files_) stress(file);
    } catch (const Interrupted&) {
      if (!options_.json) print(summary_.text(variants_listed));
      fail("interrupted; the results are of the variants that were tried");
    }
    if (!options_.json) print(summary_.text(variants_listed));
    if (is_cut_short_) tell("repro: --time was up, so not every variant was tried");
    return answers_.exit_status();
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

  // The time counts from the first variant.
  [[nodiscard]] bool is_time_up() const {
    return options_.seconds > 0 && since(*started_) >= Seconds{options_.seconds};
  }

  void stress(const fs::path& file) {
    if (is_cut_short_) return;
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
    for (std::size_t batch = common_.jobs; !is_cut_short_;
         batch = std::min(2 * batch, 64UL * common_.jobs)) {
      std::vector<Trial> trials;
      for (std::optional<StressPlan::Step> step; trials.size() < batch && (step = plan.next());)
        trials.push_back({std::move(*step)});
      if (trials.empty()) return;
      if (!started_) started_ = Clock::now();
      for_each_in_parallel(
          trials.size(), common_.jobs,
          [&](unsigned thread, std::size_t index) {
            if (!is_time_up()) attempt(subject, thread, copies[thread], trials[index]);
          },
          [&](std::size_t index) {
            const Trial& trial = trials[index];
            is_cut_short_ = is_cut_short_ || trial.results.empty();
            for (std::size_t target = 0; target < trial.results.size(); ++target) {
              show(file, trial.step.variant, trial.kept, common_.label(targets[target]),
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

  void show(const fs::path& file, const Variant& variant, const std::string& kept,
            const std::string& target, const Result& result) {
    summary_.add(fmt::format("{}: {}", kept.empty() ? file.string() : kept, describe(variant)),
                 result);
    answers_.add(any_fault(result));
    if (is_finding(result.verdict) && announced_.insert(result.signature).second) {
      tell(fmt::format("new: {}: {}", describe(variant), result.signature));
    }
    if (!options_.json) return;
    Json line{{"file", file.string()},
              {"target", target},
              {"verdict", name_of(result.verdict)},
              {"signature", result.signature},
              {"variant", describe(variant)}};
    if (is_finding(result.verdict)) line["group"] = group_of(result.verdict, result.signature);
    if (result.verdict == Verdict::rejected) line["reason"] = result.refusal;
    if (!kept.empty()) line["kept"] = kept;
    print(json_line_of(line));
  }

  const CommonOptions& common_;
  const StressOptions& options_;
  std::vector<fs::path> files_;
  Bench bench_;
  RunSummary summary_;
  Answers answers_{"no variant was tried"};
  std::set<std::string> announced_;
  std::optional<Clock::time_point> started_;
  bool is_cut_short_ = false;
};

}  // namespace

int stress_command(const CommonOptions& common, const StressOptions& options) {
  return options.io ? stress_io(common, options) : Stress{common, options}.run();
}

}  // namespace scifuzz::repro
