#include <fmt/format.h>
#include <sys/wait.h>

#include "commands/commands.h"
#include "compare/views.h"
#include "gates/faults.h"
#include "io/json.h"
#include "io/text.h"
#include "replay/reader.h"
#include "replay/tool.h"
#include "report/run_summary.h"
#include "verdict/classify.h"
#include "verdict/sanitizer_options.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t differences_listed = 10;

struct Compared {
  Result result;
  std::vector<Difference> differences = {};  // the first ones
  std::size_t count = 0;
  std::string remark = {};
};

class Comparison {
 public:
  Comparison(const Build& build, Arguments reader, const Limits& limits)
      : build_(build),
        reader_(std::move(reader)),
        limits_(limits),
        tools_(build, limits),
        launcher_(Worker::launcher(reader_environment(limits.memory))) {}

  Compared compare(const fs::path& file) {
    const Tools::View expected = tools_.view(file);
    tell_remarks(file, expected.result);
    if (const auto error = error_in(expected.lines)) {
      if (is_finding(expected.result.verdict)) {
        return {.result = expected.result, .remark = "the fault is netCDF-C's: " + *error};
      }
      return {.result = {Verdict::skipped}, .remark = "netCDF-C gives no view: " + *error};
    }
    // However a reader spells its numbers, they do not take this much more.
    const std::size_t most_output = 64 * mebibyte + 16 * expected.lines.size();
    std::string found;
    const Run run = run_capped(launcher_,
                               {.arguments = with_file(reader_, fs::absolute(file)),
                                .on_output =
                                    [&](std::string_view text) {
                                      if (found.size() < most_output) found += text;
                                    }},
                               limits_);
    Compared compared{classify(run, *build_.symbolizer)};
    if (is_finding(compared.result.verdict)) return compared;

    std::optional<std::string> refusal = error_in(found);
    if (!refusal && run.wait_status != 0) refusal = compared.result.refusal;
    compared.differences =
        refusal ? std::vector<Difference>{{"the file is refused", "/", {}, {}, "a view", *refusal}}
                : compare_views(expected.lines, found);
    compared.count = compared.differences.size();
    if (compared.count == 0) return compared;
    compared.differences.resize(std::min(compared.count, differences_listed));
    compared.differences.shrink_to_fit();
    compared.result = {Verdict::wrong_value, compared.differences[0].kind};
    return compared;
  }

 private:
  const Build& build_;
  Arguments reader_;
  Limits limits_;
  Tools tools_;
  Worker launcher_;
};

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
  const Arguments reader = parse_reader(common.reader);
  const Build build = choose_build(common.single_flavour(), {"netcdf_tool"});
  std::vector<Comparison> comparisons;
  while (comparisons.size() < common.jobs) {
    comparisons.emplace_back(build, reader, common.limits_or(archive_limits));
  }
  std::vector<Compared> results(files.size());
  std::atomic<std::size_t> unreadable = 0;
  RunSummary summary;
  Answers answers{"netCDF-C reads none of these files"};
  for_each_in_parallel(
      files.size(), common.jobs,
      [&](unsigned thread, std::size_t index) {
        try {
          read_start_of_file(files[index], 0);
        } catch (const std::runtime_error& error) {
          ++unreadable;
          results[index] = {.result = {Verdict::skipped}, .remark = error.what()};
          return;
        }
        results[index] = comparisons[thread].compare(files[index]);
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
