#include <fmt/format.h>

#include "builds/catalogue.h"
#include "commands/commands.h"
#include "gates/states.h"
#include "io/json.h"
#include "io/text.h"
#include "report/run_summary.h"

namespace scifuzz::repro {
namespace {

std::string json_line(const fs::path& file, const Checked& checked) {
  Json line{{"file", file.string()},
            {"target", checked.target},
            {"verdict", name_of(checked.result.verdict)},
            {"signature", checked.result.signature},
            {"comparisons", checked.reads},
            {"elements", checked.elements},
            {"damage", checked.damage},
            {"findings", Json::array()},
            {"skipped", Json::array()}};
  for (const auto& [object, text, signature] : checked.wrong) {
    line["findings"].push_back({{"object", object}, {"signature", signature}, {"detail", text}});
  }
  for (const Checked::Remark& remark : checked.skipped) {
    line["skipped"].push_back({{"object", remark.object}, {"reason", remark.text}});
  }
  return json_line_of(line);
}

std::string plain_lines(const fs::path& file, const Checked& checked) {
  std::string text = fmt::format("{:<13} {:<8} {}  ({})\n", name_of(checked.result.verdict),
                                 checked.target.empty() ? "-" : checked.target,
                                 printable(file.string()), counted(checked.reads, "comparison"));
  if (!checked.damage.empty()) {
    text += fmt::format("  not judged on its values: {}\n", printable(checked.damage));
  }
  for (const Checked::Remark& remark : checked.wrong) {
    text += fmt::format("  {}: {}\n", printable(remark.object), printable(remark.text));
  }
  for (const Checked::Remark& remark : checked.skipped) {
    text += fmt::format("  skipped in {}: {}\n", printable(remark.object), printable(remark.text));
  }
  return text;
}

}  // namespace

int check_command(const CommonOptions& common, const CompareOptions& options) {
  const std::vector<fs::path> files = collect_inputs(options.inputs);
  Arguments goals;
  for (const Declaration& library : declared_libraries()) {
    if (library.has_tool_for("check")) goals.push_back(library.name + "_tool");
  }
  Bench bench{choose_build(common.single_flavour(), goals), common.jobs};
  std::vector<std::vector<Checked>> results(files.size());
  std::atomic<std::size_t> unreadable = 0;
  RunSummary summary;
  std::uint64_t reads = 0;
  std::uint64_t elements = 0;
  bool has_compared = false;
  Answers answers{"no file is netCDF or HDF5, so nothing was judged"};
  bench.for_each(
      files.size(),
      [&](Executor& executor, std::size_t index) {
        Arguments targets;
        try {
          // Room for a user block, and for the root group's attributes after it.
          targets = formats_of(read_start_of_file(files[index], 20 * mebibyte));
        } catch (const std::runtime_error& error) {
          ++unreadable;
          return tell(fmt::format("repro: {}", error.what()));
        }
        results[index] =
            check_file(executor, files[index], targets, common.limits_or(archive_limits));
      },
      [&](std::size_t index) {
        const std::vector<Checked> readings = std::exchange(results[index], {});
        if (!readings.empty() && !readings[0].target.empty())
          answers.add(wrong_value_in(files[index], readings));
        for (const Checked& checked : readings) {
          has_compared = has_compared || checked.is_judged();
          summary.add(files[index], checked.result);
          for (const Checked::Remark& wrong : checked.wrong) {
            summary.add_fault(files[index], Verdict::wrong_value, wrong.signature);
          }
          reads += checked.reads;
          elements += checked.elements;
          print((options.json ? json_line : plain_lines)(files[index], checked));
        }
        show_progress(fmt::format("{} of {} files", index + 1, files.size()));
      });
  if (!options.json) {
    print(fmt::format("{}{} of {}\n", summary.text(), counted(reads, "comparison"),
                      counted(elements, "element")));
  }
  if (unreadable != 0)
    answers.add(Answer::unknown(counted(unreadable, "file") + " could not be checked"));
  if (!has_compared && answers.sum().is_absent())
    answers.add(Answer::unknown("no value could be compared, so nothing was judged"));
  return answers.exit_status();
}

}  // namespace scifuzz::repro
