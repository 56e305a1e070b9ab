#include <map>
#include <set>

#include "commands/commands.h"
#include "io/json.h"
#include "io/text.h"
#include "replay/replayer.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

struct Replay {
  std::string target;  // empty when the file was skipped
  Result result;
};

struct FileResults {
  std::vector<Replay> replays;
  std::string error;
};

FileResults replay_file(const fs::path& file, Replayer& replayer, const CommonOptions& common,
                        const RunOptions& options) {
  Buffer content;
  try {
    content = read_file(file);
  } catch (const std::runtime_error& error) {
    return {{Replay{}}, error.what()};
  }
  FileResults results;
  for (const std::string& target :
       options.target.empty() ? targets_for(content) : Arguments{options.target}) {
    results.replays.push_back({target, replayer.replay(target, content, {common.limits})});
  }
  if (results.replays.empty()) results.replays.emplace_back();
  return results;
}

std::string json_line(const fs::path& file, const Replay& replay, const RunOptions& options) {
  const Result& result = replay.result;
  Json line{{"file", file.string()},
            {"target", replay.target},
            {"verdict", name_of(result.verdict)},
            {"signature", result.signature}};
  if (result.verdict == Verdict::ok) {
    line["objects"] = {{"read", result.counts.read},
                       {"failed", result.counts.failed},
                       {"skipped", result.counts.skipped}};
  } else if (is_finding(result.verdict)) {
    line["group"] = group_of(result.verdict, result.signature);
    line["object"] = result.object;
    line["attribute"] = result.attribute;
    if (options.verbose) line["report"] = result.report;
  }
  return to_text(line) + '\n';
}

std::string plain_line(const fs::path& file, const Replay& replay, const RunOptions& options) {
  const Result& result = replay.result;
  std::string line =
      fmt::format("{:<13} {:<8} {}", name_of(result.verdict),
                  replay.target.empty() ? "-" : replay.target, printable(file.string()));
  if (result.verdict == Verdict::ok && result.counts.failed + result.counts.skipped != 0) {
    line += fmt::format("  (objects: {} read, {} failed, {} skipped)", result.counts.read,
                        result.counts.failed, result.counts.skipped);
  }
  line += '\n';
  if (options.verbose) line += printable_lines(result.report);
  return line;
}

// The results by bug, and the count of each verdict.
class Summary {
 public:
  void add(const fs::path& file, const Result& result) {
    ++verdicts_[result.verdict];
    if (!is_finding(result.verdict)) return;
    groups_[{result.verdict, group_of(result.verdict, result.signature)}][result.signature].insert(
        file);
  }

  [[nodiscard]] bool has_findings() const { return !groups_.empty(); }
  [[nodiscard]] bool all_skipped() const {
    return verdicts_.size() == 1 && verdicts_.contains(Verdict::skipped);
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const auto& [group, signatures] : groups_) {
      text += fmt::format("\n{}\n", printable(group.second));
      for (const auto& [signature, files] : signatures) {
        text += fmt::format("  {}\n", printable(signature));
        for (const fs::path& file : files)
          text += fmt::format("    {}\n", printable(file.string()));
      }
    }
    text += '\n';
    for (const auto& [verdict, count] : verdicts_) {
      text += fmt::format("{} {}, ", count, name_of(verdict));
    }
    return text + counted(groups_.size(), "group") + " of findings\n";
  }

 private:
  std::map<Verdict, std::size_t> verdicts_;
  std::map<std::pair<Verdict, std::string>, std::map<std::string, std::set<fs::path>>> groups_;
};

}  // namespace

int run_command(const CommonOptions& common, const RunOptions& options) {
  const std::vector<fs::path> files = collect_inputs(options.inputs);
  const Build build = choose_build(common.flavour, {"fuzzers_all"});
  std::vector<Replayer> replayers = make_replayers(build, common.jobs);
  std::vector<FileResults> results(files.size());
  Summary summary;
  std::size_t unreadable = 0;
  for_each_in_parallel(
      files.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        results[index] = replay_file(files[index], replayers[thread], common, options);
      },
      [&](std::size_t index) {
        const FileResults done = std::move(results[index]);
        if (!done.error.empty()) {
          tell("repro: " + done.error);
          ++unreadable;
        }
        for (const Replay& replay : done.replays) {
          print((options.json ? json_line : plain_line)(files[index], replay, options));
          summary.add(files[index], replay.result);
        }
        show_progress(fmt::format("{} of {} files", index + 1, files.size()));
      });
  print(options.json ? "" : summary.text());
  if (unreadable != 0) fail("{} could not be replayed", counted(unreadable, "file"));
  if (summary.all_skipped()) fail("no file is in a format that is recognized; try --target");
  return summary.has_findings() ? something_found : nothing_found;
}

}  // namespace scifuzz::repro
