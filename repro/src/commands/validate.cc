#include <atomic>

#include "base/mapped_file.h"
#include "builds/catalogue.h"
#include "commands/commands.h"
#include "io/json.h"
#include "io/text.h"
#include "process/parallel.h"
#include "report/table.h"
#include "validate/validation.h"
#include "verdict/answer.h"

namespace scifuzz::repro {
namespace {

using State = Validation::State;

struct Validated {
  State state = State::unknown;
  std::string lines;
};

void list_rules(const Format* format, bool as_json) {
  std::vector<Row> rows{{"rule", "severity", "says", "source"}};
  for (const Rule* rule : format != nullptr ? rules_of(*format) : all_rules()) {
    rows.push_back({std::string(rule->id), std::string(rule->severity_name()),
                    std::string(rule->says), std::string(rule->source)});
    if (!as_json) continue;
    print(json_line_of({{"rule", rule->id},
                        {"format", rule->format()},
                        {"severity", rule->severity_name()},
                        {"says", rule->says},
                        {"source", rule->source}}));
  }
  if (!as_json) print(format_table(rows));
}

std::string json_line(const fs::path& path, Bytes file, const Validation& found, State state) {
  Json breaches = Json::array();
  for (const Breach& breach : found.breaches) {
    const Stated& field = breach.field;
    breaches.push_back(
        {{"rule", breach.rule->id},
         {"severity", breach.rule->severity_name()},
         {"says", breach.rule->says},
         {"structure", field.structure},
         {"field", field.name},
         {"offset", field.offset},
         {"value", field.is_a_number ? Json(field.value) : Json(value_text(file, field))},
         {"expected", breach.expected()}});
  }
  return json_line_of({{"file", path.string()},
                       {"format", found.format.empty() ? Json() : Json(found.format)},
                       {"state", name_of(state)},
                       {"breaches", breaches},
                       {"unchecked", found.unchecked.empty() ? Json() : Json(found.unchecked)}});
}

std::string plain_lines(const fs::path& path, Bytes file, const Validation& found, State state) {
  std::string text =
      fmt::format("{:8} {:13} {}\n", name_of(state), found.format, printable(path.string()));
  for (const Breach& breach : found.breaches) {
    text += fmt::format("  {} {}: {}\n    at byte {}, {}: {} = {} (expected: {})\n",
                        breach.rule->severity_name(), breach.rule->id, breach.rule->says,
                        breach.field.offset, breach.field.structure, breach.field.name,
                        value_text(file, breach.field), breach.expected());
  }
  return found.unchecked.empty()
             ? text
             : fmt::format("{}  not all checked: {}\n", text, printable(found.unchecked));
}

Validated validate_file(const fs::path& path, const Format* format,
                        const ValidateOptions& options) {
  const auto lines = options.json ? json_line : plain_lines;
  try {
    const MappedFile file{path};
    const Validation found =
        format != nullptr ? validate(file.bytes(), *format) : validate(file.bytes());
    const State state = found.state(options.is_strict);
    return {state, lines(path, file.bytes(), found, state)};
  } catch (const std::exception& error) {
    return {State::unknown, lines(path, {}, {{}, {}, error.what()}, State::unknown)};
  }
}

}  // namespace

int validate_command(const CommonOptions& common, const ValidateOptions& options) {
  const Format* format = common.target.empty() ? nullptr : &format_of(common.target);
  if (format != nullptr && format->rules.empty())
    fail("there are no rules for the files of a target '{}'", common.target);
  if (options.lists_rules) {
    list_rules(format, options.json);
    return nothing_found;
  }
  const std::vector<fs::path> files = collect_inputs(options.inputs);
  std::vector<Validated> results(files.size());
  std::map<State, std::size_t> counts;
  for_each_in_parallel(
      files.size(), common.jobs,
      [&](unsigned /*thread*/, std::size_t index) {
        results[index] = validate_file(files[index], format, options);
      },
      [&](std::size_t index) {
        ++counts[results[index].state];
        print(std::exchange(results[index].lines, {}));
      });
  if (files.size() > 1)
    tell(fmt::format("{} valid, {} invalid, {} unknown", counts[State::valid],
                     counts[State::invalid], counts[State::unknown]));
  return counts[State::invalid] != 0   ? something_found
         : counts[State::unknown] != 0 ? could_not_work
                                       : nothing_found;
}

}  // namespace scifuzz::repro
