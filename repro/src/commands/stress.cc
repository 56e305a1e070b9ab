#include "builds/catalogue.h"
#include "commands/commands.h"
#include "io/json.h"
#include "io/text.h"
#include "replay/replayer.h"
#include "replay/stress_plan.h"
#include "report/run_summary.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t variants_listed = 5;

class Stress {
 public:
  Stress(const CommonOptions& common, const StressOptions& options)
      : common_(common),
        options_(options),
        files_(collect_inputs(options.inputs)),
        build_(choose_build(common.single_flavour(), common.goals_for(files_))),
        replayers_(make_replayers(build_, common.jobs, common.reader_command())) {}

  int run() {
    // All are checked first, so that a mistake does not surface after an hour.
    for (const fs::path& file : files_) check_valid(file);
    if (!options_.out.empty()) fs::create_directories(options_.out);
    for (const fs::path& file : files_) stress(file);
    if (!options_.json) print(summary_.text(variants_listed));
    return summary_.has_findings() ? something_found : nothing_found;
  }

 private:
  Result replay(unsigned thread, const std::string& target, Bytes content, const fs::path& file) {
    return replayers_[thread].replay(
        target, content,
        {.limits = common_.limits(), .file_name = file.filename(), .wants_report = false});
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
      const std::vector<std::string_view> errors = split_lines(trim(result.report));
      fail("{} must be a valid file, but its verdict under {} is {}{}", file.string(),
           common_.label(target), name_of(result.verdict),
           common_.reader.empty() || errors.empty() ? "" : ": " + std::string(errors.back()));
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
    const std::string expected = expected_output(targets[0], content, file);
    const Variants variants{format_of(targets[0]).map, content};
    const std::vector<Variant> planned = distinct(variants, content);
    std::vector<std::vector<Result>> results(planned.size());
    for_each_in_parallel(
        results.size(), common_.jobs,
        [&](unsigned thread, std::size_t index) {
          const Variant& variant = planned[index];
          const Buffer damaged = variants.content(variant);
          for (const std::string& target : targets) {
            Result& result = results[index].emplace_back(replay(thread, target, damaged, file));
            if (result.verdict == Verdict::ok && variants.is_incomplete(variant) &&
                !expected.empty() && result.output_digest != expected) {
              result.verdict = Verdict::wrong_value;
              result.signature = "a truncated file is accepted with different output";
            }
          }
        },
        [&](std::size_t index) {
          const std::vector<Result> done = std::move(results[index]);
          const Variant& variant = planned[index];
          const bool fails = std::any_of(done.begin(), done.end(), [](const Result& result) {
            return is_finding(result.verdict);
          });
          const std::string kept = fails ? keep(file, variants.content(variant)) : "";
          for (std::size_t target = 0; target < targets.size(); ++target) {
            show(file, variant, kept, common_.label(targets[target]), done[target]);
          }
          show_progress(
              fmt::format("{}: {} of {} variants", file.string(), index + 1, results.size()));
        });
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
    if (!options_.json) return;
    Json line{{"file", file.string()},
              {"target", target},
              {"verdict", name_of(result.verdict)},
              {"signature", result.signature},
              {"variant", describe(variant)}};
    if (is_finding(result.verdict)) line["group"] = group_of(result.verdict, result.signature);
    if (!kept.empty()) line["kept"] = kept;
    print(to_text(line) + '\n');
  }

  const CommonOptions& common_;
  const StressOptions& options_;
  std::vector<fs::path> files_;
  Build build_;
  std::vector<Replayer> replayers_;
  RunSummary summary_;
};

}  // namespace

int stress_command(const CommonOptions& common, const StressOptions& options) {
  return Stress{common, options}.run();
}

}  // namespace scifuzz::repro
