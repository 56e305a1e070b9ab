#include <fmt/format.h>

#include "commands/commands.h"
#include "compare/views.h"
#include "io/json.h"
#include "io/text.h"
#include "report/run_summary.h"
#include "verdict/answer.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t differences_listed = 10;

struct Compared {
  Result result;
  std::vector<Difference> differences = {};  // the first ones
  std::size_t count = 0;
  std::string remark = {};
};

Compared compare(Executor& executor, const fs::path& file, const Limits& limits) {
  const Result expected = view_of(executor, file, limits);
  if (const auto error = error_in(expected.output)) {
    if (is_finding(expected.verdict))
      return {.result = expected, .remark = "the fault is netCDF-C's: " + *error};
    return {.result = {Verdict::skipped}, .remark = "netCDF-C gives no view: " + *error};
  }
  // However a reader spells its numbers, they do not take this much more.
  const std::size_t most_output = 64 * mebibyte + 16 * expected.output.size();
  Compared compared{executor.run({.target = {},
                                  .limits = limits,
                                  .request = {.path = fs::absolute(file)},
                                  .most_output = most_output})};
  const std::string found = std::exchange(compared.result.output, {});
  if (is_finding(compared.result.verdict)) return compared;
  std::optional<std::string> refusal = error_in(found);
  if (!refusal && compared.result.verdict == Verdict::rejected) refusal = compared.result.refusal;
  compared.differences =
      refusal ? std::vector<Difference>{{"the file is refused", "/", {}, {}, "a view", *refusal}}
              : compare_views(expected.output, found);
  compared.count = compared.differences.size();
  if (compared.count == 0) return compared;
  compared.differences.resize(std::min(compared.count, differences_listed));
  compared.differences.shrink_to_fit();
  compared.result = {Verdict::wrong_value, compared.differences[0].kind};
  return compared;
}

std::string json_line(const fs::path& file, const Compared& compared) {
  Json differences = Json::array();
  for (const auto& [kind, group, name, index, expected, found] : compared.differences) {
    differences.push_back({{"kind", kind},
                           {"group", group},
                           {"name", name},
                           {"index", index},
                           {"netcdf", expected},
                           {"reader", found}});
  }
  return json_line_of({{"file", file.string()},
                       {"target", "reader"},
                       {"verdict", name_of(compared.result.verdict)},
                       {"signature", compared.result.signature},
                       {"remark", compared.remark},
                       {"count", compared.count},
                       {"differences", differences}});
}

std::string plain_lines(const fs::path& file, const Compared& compared) {
  std::string text =
      fmt::format("{:<13} {}\n", name_of(compared.result.verdict), printable(file.string()));
  if (!compared.remark.empty()) text += "  " + printable(compared.remark) + '\n';
  for (const Difference& difference : compared.differences) {
    const std::string place = difference.place();
    text += printable(fmt::format("  {}{}{}: netCDF-C has {}, the reader {}", place,
                                  place.empty() ? "" : ": ", difference.kind, difference.expected,
                                  difference.found)) +
            '\n';
  }
  if (compared.count > compared.differences.size()) {
    text += fmt::format("  and {} more\n", compared.count - compared.differences.size());
  }
  return text;
}

}  // namespace

int diff_command(const CommonOptions& common, const CompareOptions& options) {
  const std::vector<fs::path> files = collect_inputs(options.inputs);
  const ReaderCommand reader = common.command_of(common.reader);
  Bench bench{choose_build(common.single_flavour(), {"netcdf_tool"}), common.jobs, reader};
  std::vector<Compared> results(files.size());
  std::atomic<std::size_t> unreadable = 0;
  RunSummary summary;
  Answers answers{"netCDF-C reads none of these files"};
  bench.for_each(
      files.size(),
      [&](Executor& executor, std::size_t index) {
        try {
          read_start_of_file(files[index], 0);
        } catch (const std::runtime_error& error) {
          ++unreadable;
          results[index] = {.result = {Verdict::skipped}, .remark = error.what()};
          return;
        }
        results[index] = compare(executor, files[index], common.limits_or(archive_limits));
      },
      [&](std::size_t index) {
        const Compared compared = std::move(results[index]);
        summary.add(files[index], compared.result);
        if (compared.result.verdict != Verdict::skipped) answers.add(any_fault(compared.result));
        print((options.json ? json_line : plain_lines)(files[index], compared));
        show_progress(fmt::format("{} of {} files", index + 1, files.size()));
      });
  if (!options.json) print(summary.text());
  if (unreadable != 0)
    answers.add(Answer::unknown(counted(unreadable, "file") + " could not be read"));
  return answers.exit_status();
}

}  // namespace scifuzz::repro
