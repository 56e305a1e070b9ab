#include <fmt/format.h>

#include "commands/commands.h"
#include "conform/expected_failures.h"
#include "conform/scoreboard.h"
#include "gates/states.h"
#include "io/error.h"
#include "io/output.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

fs::path suite_root(const ConformOptions& options) {
  return options.suite.empty() ? Build::load(own_folder()).checkout / "conformance"
                               : fs::path(options.suite);
}

Build build_for(const CommonOptions& common, const ConformOptions& options) {
  if (!options.gives_invalid_files) {
    const Suite suite{suite_root(options), options.format, false};
    return choose_build(common.single_flavour(), {suite.format().library + "_tool"});
  }
  const std::string& target = target_of_format(options.format).target;
  return choose_build(common.single_flavour(),
                      options.readers.empty() ? replayers_of({target}) : Arguments{});
}

class Conformance {
 public:
  Conformance(const CommonOptions& common, const ConformOptions& options)
      : common_(common),
        options_(options),
        build_(build_for(common, options)),
        suite_(options.gives_invalid_files
                   ? Suite{target_of_format(options.format), build_}
                   : Suite{suite_root(options), options.format, options.readers.empty()}),
        board_{options.format,
               options.readers.empty() ? Arguments{suite_.format().library} : options.readers} {
    for (const std::string& reader : board_.readers) {
      const ReaderCommand command =
          options.readers.empty() ? ReaderCommand{} : common.command_of(reader);
      std::vector<Examiner>& team = examiners_.emplace_back();
      while (team.size() < common.jobs) team.emplace_back(build_, suite_, command, common.limits());
    }
  }

  int run() {
    std::optional<ExpectedFailures> expected;
    const std::string& list = options_.expected_failures;
    // What is no such list must not be brought up to date.
    if (!list.empty() && (!options_.updates_failures || fs::exists(list)))
      expected.emplace(list, suite_.features());
    const auto junit = output_if_named(options_.junit, Output::Kind::junit, common_.force, {list});
    const auto page = output_if_named(options_.html, Output::Kind::page, common_.force, {list});
    examine();
    if (options_.updates_failures) {
      std::map<std::string, Score> results;
      for (const Scoreboard::Line& line : board_.lines) results[line.feature] = line.scores[0];
      ExpectedFailures::update(options_.expected_failures, results);
      expected.emplace(options_.expected_failures, suite_.features());
    }
    board_.has_expected_failures = expected.has_value();
    for (Scoreboard::Line& line : board_.lines) {
      if (expected) line.surprise = expected->surprise(line.feature, line.scores[0]);
    }
    print(options_.json ? board_.json_lines() : board_.table());
    if (junit) junit->write(board_.junit_xml());
    if (page) page->write(board_.html());
    shrink_failures();
    return failures_in(board_).exit_status();
  }

 private:
  void examine() {
    const Arguments features = options_.features.empty() ? suite_.features() : options_.features;
    const std::size_t count = options_.random != 0 ? options_.random : features.size();
    board_.lines.resize(count);
    for_each_in_parallel(
        count, common_.jobs,
        [&](unsigned thread, std::size_t index) {
          examine(
              options_.random != 0 ? random_example(index, thread) : suite_.read(features[index]),
              thread, board_.lines[index]);
        },
        [&](std::size_t index) { show_progress(fmt::format("{} of {} files", index + 1, count)); });
    for (std::size_t reader = 0; reader < board_.readers.size(); ++reader) {
      for (const Scoreboard::Line& line : board_.lines) {
        if (!line.scores[reader].reader.empty())
          board_.readers[reader] = line.scores[reader].reader;
      }
    }
  }

  void examine(const Example& example, unsigned thread, Scoreboard::Line& line) {
    line = {example.feature, example.about, {}, {}};
    bool is_kept = options_.keeps_all;
    for (std::vector<Examiner>& team : examiners_) {
      line.scores.push_back(team[thread].score(example));
      is_kept = is_kept || line.scores.back().is_a_failure();
    }
    if (options_.random == 0 && !options_.gives_invalid_files) {
      line.file = suite_root(options_) / options_.format / suite_.file_name(example);
    } else if (is_kept) {
      line.file = suite_.copy(example, options_.out);
    }
  }

  Example random_example(std::size_t index, unsigned thread) {
    return suite_.write_random(options_.seed, index + 1, examiners_[0][thread].executor());
  }

  // The first random file of each reader and kind of failure.
  void shrink_failures() {
    if (options_.random == 0 || options_.seconds == 0) return;
    std::set<std::tuple<std::size_t, Mark, std::string>> kinds;
    for (std::size_t index = 0; index < board_.lines.size(); ++index) {
      for (std::size_t reader = 0; reader < examiners_.size(); ++reader) {
        const Score& score = board_.lines[index].scores[reader];
        if (!score.is_a_failure() || !kinds.emplace(reader, score.mark, score.kind).second)
          continue;
        show_progress("shrinking " + board_.lines[index].feature);
        Example small = shrink(random_example(index, 0), score, suite_, examiners_[reader],
                               Seconds{options_.seconds});
        if (examiners_.size() > 1) small.feature += fmt::format("-{}", reader + 1);
        tell(fmt::format("{}: {}: {}", suite_.copy(small, options_.out).string(),
                         board_.readers[reader], examiners_[reader][0].score(small).detail));
      }
    }
  }

  const CommonOptions& common_;
  const ConformOptions& options_;
  Build build_;
  Suite suite_;
  Scoreboard board_;
  std::vector<std::vector<Examiner>> examiners_;  // by reader and thread
};

}  // namespace

int conform_command(const CommonOptions& common, const ConformOptions& options) {
  if (!options.expected_failures.empty() && options.readers.size() > 1)
    fail("a list of expected failures is for one reader");
  if (options.random == 0 && !options.gives_invalid_files &&
      (options.keeps_all || options.out != ConformOptions{}.out))
    fail("--out and --keep-all need --random or --invalid");
  return Conformance{common, options}.run();
}

}  // namespace scifuzz::repro
