#include <deque>

#include "commands/commands.h"
#include "exec/executor.h"
#include "io/json.h"
#include "io/text.h"
#include "replay/debugger.h"
#include "report/run_summary.h"
#include "report/table.h"
#include "verdict/answer.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

// One file under one target.
struct Replay {
  std::string target;           // empty when the file was skipped
  std::vector<Result> results;  // for each build
};

std::string json_line(const fs::path& file, const std::string& target, const Build& build,
                      const Result& result, bool verbose) {
  Json line{{"file", file.string()},
            {"target", target},
            {"verdict", name_of(result.verdict)},
            {"signature", result.signature},
            {"libs", build.libs}};
  if (result.verdict == Verdict::ok) {
    line["objects"] = {{"read", result.counts.read},
                       {"failed", result.counts.failed},
                       {"skipped", result.counts.skipped}};
    if (!result.skip_reasons.empty()) line["skipped_because"] = result.skip_reasons;
  } else if (is_finding(result.verdict)) {
    line["group"] = group_of(result.verdict, result.signature);
    line["object"] = result.object;
    line["attribute"] = result.attribute;
    if (verbose) line["report"] = result.report;
  }
  if (!is_finding(result.verdict) && !result.refusal.empty()) line["reason"] = result.refusal;
  return json_line_of(line);
}

std::string plain_line(const fs::path& file, const std::string& target, const Result& result) {
  std::string line = fmt::format("{:<13} {:<8} {}", name_of(result.verdict),
                                 target.empty() ? "-" : target, printable(file.string()));
  if (result.verdict == Verdict::ok && result.counts.failed + result.counts.skipped != 0) {
    line += fmt::format("  (objects: {} read, {} failed, {} skipped)", result.counts.read,
                        result.counts.failed, result.counts.skipped);
  }
  if (is_finding(result.verdict)) return line + '\n';
  if (!result.refusal.empty()) line += "\n  refused: " + printable(result.refusal);
  for (const std::string& reason : result.skip_reasons) line += "\n  skipped: " + printable(reason);
  return line + '\n';
}

class Runner {
 public:
  Runner(const CommonOptions& common, const RunOptions& options)
      : common_(common), options_(options), files_(collect_inputs(options.inputs)) {
    if (options.gdb && (files_.size() > 1 || common.sets.size() > 1 || !common.reader.empty())) {
      fail("--gdb takes one file and one library set, and no reader");
    }
    const Arguments goals = common.goals_for(files_, options.compares);
    table_.push_back({"file", "target"});
    for (const FlavourOptions& flavour : common.flavours()) {
      table_[0].push_back(
          benches_.emplace_back(choose_build(flavour, goals), common.jobs, common.reader_command())
              .build.libs);
    }
  }

  int run() {
    std::vector<std::vector<Replay>> replays(files_.size());
    for_each_in_parallel(
        files_.size(), common_.jobs,
        [&](unsigned thread, std::size_t index) { replays[index] = replay(files_[index], thread); },
        [&](std::size_t index) {
          for (const Replay& done : std::exchange(replays[index], {})) show(files_[index], done);
          show_progress(fmt::format("{} of {} files", index + 1, files_.size()));
        });
    if (!options_.json) print((benches_.size() > 1 ? format_table(table_) : "") + summary_.text());
    if (unreadable_ != 0)
      answers_.add(Answer::unknown(counted(unreadable_, "file") + " could not be replayed"));
    const int status = answers_.exit_status();
    if (options_.gdb) {
      if (!first_failure_)
        fail("{} does not fail, so there is nothing to stop at", files_[0].string());
      debug_in_gdb(benches_[0].build, first_failure_->target, files_[0],
                   first_failure_->results[0]);
    }
    return status;
  }

 private:
  std::vector<Replay> replay(const fs::path& file, unsigned thread) {
    std::vector<Replay> replays{{"", std::vector<Result>(benches_.size())}};
    Buffer content;
    Arguments targets;
    try {
      content = read_file(file);
      targets = common_.targets_for(content);
    } catch (const std::runtime_error& error) {
      const bool names_file = contains(error.what(), file.string());
      tell(fmt::format("repro: {}{}", names_file ? "" : file.string() + ": ", error.what()));
      ++unreadable_;
      return replays;
    }
    if (!targets.empty()) replays.clear();
    for (const std::string& target : targets) {
      replays.push_back({common_.label(target), {}});
      for (Bench& bench : benches_) {
        replays.back().results.push_back(
            bench.executors[thread].run({.target = target,
                                         .input = content,
                                         .limits = common_.limits(),
                                         .request = {.mutes = !common_.no_mute},
                                         .wants_report = options_.verbose,
                                         .file_name = file.filename(),
                                         .compares_values = options_.compares}));
      }
    }
    return replays;
  }

  void show(const fs::path& file, const Replay& replay) {
    const bool compares = benches_.size() > 1;
    if (compares) table_.push_back({file, replay.target});
    for (std::size_t index = 0; index < benches_.size(); ++index) {
      const Result& result = replay.results[index];
      const std::string source =
          file.string() + (compares ? " (" + benches_[index].build.libs + ")" : "");
      summary_.add(source, result);
      if (result.verdict != Verdict::skipped) answers_.add(any_fault(result));
      if (compares) table_.back().emplace_back(name_of(result.verdict));
      if (!first_failure_ && is_finding(result.verdict)) first_failure_ = replay;
      if (options_.json) {
        print(json_line(file, replay.target, benches_[index].build, result, options_.verbose));
      } else if (!compares || (options_.verbose && !result.report.empty())) {
        print(plain_line(source, replay.target, result) +
              (options_.verbose ? printable_lines(result.report) : ""));
      }
    }
  }

  const CommonOptions& common_;
  const RunOptions& options_;
  std::vector<fs::path> files_;
  std::deque<Bench> benches_;

  std::atomic<std::size_t> unreadable_ = 0;
  std::vector<Row> table_;
  RunSummary summary_;
  Answers answers_{"no file is in a format that is recognized; try --target"};
  std::optional<Replay> first_failure_;
};

}  // namespace

int run_command(const CommonOptions& common, const RunOptions& options) {
  return Runner{common, options}.run();
}

}  // namespace scifuzz::repro
