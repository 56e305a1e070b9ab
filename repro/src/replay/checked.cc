#include "replay/checked.h"

#include "builds/catalogue.h"

namespace scifuzz::repro {
namespace {

void take(const Event& event, Checked& checked) {
  const auto& [first, second, third, fourth] = event.fields;
  if (event.kind == Event::wrong_value) checked.wrong.push_back({second, third, first});
  if (event.kind == Event::lack) checked.skipped.push_back({second, third});
  if (event.kind == Event::damage) checked.damage = third;
  if (event.kind != Event::compared) return;
  checked.reads = std::stoull(first);
  checked.elements = std::stoull(second);
  checked.arrays = std::stoull(third);
}

}  // namespace

std::vector<Checked> check_file(Executor& executor, const fs::path& file, const Arguments& targets,
                                const Limits& limits) {
  std::vector<Checked> all;
  for (const std::string& target : targets) {
    if (!has_tool_for(target, "check")) continue;
    Checked& checked = all.emplace_back(Checked{target});
    checked.result = executor.run({.target = format_of(target).library,
                                   .limits = limits,
                                   .request = {"check", file},
                                   .on_event = [&](const Event& event) { take(event, checked); }});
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
