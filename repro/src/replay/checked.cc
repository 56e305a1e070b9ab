#include "replay/checked.h"

#include "builds/catalogue.h"
#include "io/text.h"
#include "protocol/markers.h"

namespace scifuzz::repro {
namespace {

void take(std::string_view output, Checked& checked) {
  // A child that is killed leaves its last line unfinished.
  for (const std::string_view line : split_lines(output.substr(0, output.rfind('\n') + 1))) {
    std::vector<std::string> fields = split(line, '\t');
    fields.resize(4);
    if (fields[0] == check_line::wrong) checked.wrong.push_back({fields[2], fields[3], fields[1]});
    if (fields[0] == check_line::skipped) checked.skipped.push_back({fields[1], fields[2]});
    if (fields[0] == check_line::damaged) checked.damage = fields[1];
    if (fields[0] == check_line::compared) {
      checked.reads = std::stoull(fields[1]);
      checked.elements = std::stoull(fields[2]);
      checked.arrays = std::stoull(fields[3]);
    }
  }
}

}  // namespace

std::vector<Checked> check_file(Tools& tools, const fs::path& file, const Arguments& targets) {
  std::vector<Checked> all;
  for (const std::string& target : targets) {
    const std::string& family = format_of(target).library;
    if (!library_and_its_needs(family).at(0)->has_tool_for("check")) continue;
    Checked& checked = all.emplace_back(Checked{target});
    std::string output;
    checked.result = tools.run(family, "check", file, [&](auto text) { output += text; });
    take(output, checked);
    for (const std::string& reason : checked.result.skip_reasons)
      checked.skipped.push_back({"/", reason});
    if (!checked.damage.empty()) checked.wrong.clear();
    if (is_finding(checked.result.verdict)) continue;
    checked.result.verdict = checked.damage.empty() ? Verdict::ok : Verdict::rejected;
    if (checked.wrong.empty()) continue;
    checked.result.verdict = Verdict::wrong_value;
    checked.result.signature = checked.wrong[0].signature;
  }
  if (all.empty()) all.push_back({.skipped = {{"/", "it is neither netCDF nor HDF5"}}});
  return all;
}

}  // namespace scifuzz::repro
