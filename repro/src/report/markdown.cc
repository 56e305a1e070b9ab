#include "report/markdown.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "explain/cause.h"
#include "io/text.h"
#include "minimize/reducer.h"
#include "protocol/witness.h"
#include "report/bug_table.h"
#include "report/evidence.h"
#include "report/table.h"
#include "validate/validation.h"
#include "verdict/log.h"

namespace scifuzz::repro {
namespace {

constexpr std::size_t max_listed_fields = 120;
constexpr std::size_t max_report_lines = 100;

// Everything that may hold text from a file goes through here. The block is indented, since no
// text can close that as it could a fence.
std::string block(std::string_view text) {
  std::string indented = "\n";
  for (const std::string_view line : split_lines(text)) {
    indented += line.empty() ? "\n" : "    " + printable(line) + '\n';
  }
  return indented + '\n';
}

std::string summary(const Finding& finding) {
  const Result& result = finding.result;
  std::vector<Row> rows{{"signature", result.signature}};
  const std::string call = public_call(result.stack);
  if (!call.empty()) rows.push_back({"public call", call});
  if (!result.object.empty()) rows.push_back({"object", result.object});
  if (!result.attribute.empty()) rows.push_back({"attribute", result.attribute});
  for (const auto& [library, version] : finding.library_versions)
    rows.push_back({library, version});
  for (const auto& [library, commit] : finding.source_commits)
    rows.push_back({library + "'s commit", commit});
  if (is_prefix(finding.libs)) {
    rows.push_back({"installed in", finding.libs});
  } else if (is_harness(finding.libs)) {
    rows.push_back({"harness", finding.libs.substr(harness_mark.size())});
  } else {
    rows.push_back({"compiler", finding.compiler});
    rows.push_back({"flags", finding.build_flags});
  }
  std::string text = block(format_table(rows));
  if (finding.flaky)
    text += "The fuzzer saw this fault, but it did not repeat in a fresh process.\n\n";
  if (result.allocation_limit < finding.limits.memory) {
    text += fmt::format("It shows when allocations above {} MiB fail.\n\n",
                        result.allocation_limit / mebibyte);
  }
  if (result.verdict == Verdict::timeout) {
    text += fmt::format("The call had not returned after {:g} s.\n\n", finding.limits.time.count());
  }
  return text;
}

std::string remaining_fields(const Finding& finding, Bytes file) {
  FormatMap map = format_of(finding.target).map(file);
  std::vector<Field> fields = map.fields;
  for (Range range : map.opaque_ranges(file.size())) {
    for (; range.size > 0 && file[range.offset] == 0; --range.size) ++range.offset;
    fields.push_back({range, "bytes", FieldKind::data, map.structures.size()});
  }
  map.structures.push_back({{}, "(not mapped)", {}});
  std::erase_if(fields, [&](const Field& field) {
    return field.kind == FieldKind::checksum || map.is_filler(field) ||
           count_non_zero(file.subspan(field.offset, field.size)) == 0;
  });
  if (fields.empty()) return {};
  std::stable_sort(fields.begin(), fields.end(),
                   [](const Field& a, const Field& b) { return a.offset < b.offset; });
  std::vector<Row> rows{{"offset", "structure", "field", "value"}};
  for (std::size_t index = 0; index < std::min(fields.size(), max_listed_fields); ++index) {
    const Field& field = fields[index];
    const bool opens = index == 0 || fields[index - 1].structure != field.structure;
    rows.push_back({std::to_string(field.offset),
                    std::string(opens ? map.structures[field.structure].name : ""),
                    std::string(field.name), field_value(map, file, field)});
  }
  if (fields.size() > max_listed_fields) {
    rows.push_back({"", fmt::format("and {} more", fields.size() - max_listed_fields)});
  }
  const auto wrong = std::count_if(map.checksums.begin(), map.checksums.end(),
                                   [&](const Checksum& sum) { return !map.is_right(file, sum); });
  const std::string checksums = map.checksums.empty() ? ""
                                                      : fmt::format("Wrong checksums: {} of {}. ",
                                                                    wrong, map.checksums.size());
  return checksums + "The fields that are not zero:\n" + block(format_table(rows));
}

std::string describe_file(const Finding& finding, Bytes minimized) {
  if (!format_of(finding.target).takes_recipes || !is_witness(minimized)) {
    return fmt::format("`minimized` has {} bytes, of which {} are not zero. ", minimized.size(),
                       count_non_zero(minimized)) +
           remaining_fields(finding, minimized);
  }
  const std::size_t size = parse_witness(minimized).file.size();
  if (size == 0) return "No file was finished. `minimized` holds the recipe that was being run.\n";
  return fmt::format(
      "The first {} bytes of `minimized` are the file that the library wrote. The notes that "
      "follow them do not keep it from opening as it is.\n",
      size);
}

std::string headline(const Finding& finding) {
  if (!finding.diagnosis) return {};
  const BugCells cells{rank_bugs({finding}).at(0), false};
  return block(
             format_table({{cells.fault, cells.owner, cells.cause,
                            cells.check.empty() ? "" : "check in " + cells.check, cells.known}})) +
         "It was seen so:\n";
}

std::string cause_section(const Finding& finding) {
  if (!finding.diagnosis) return {};
  const Diagnosis& diagnosis = *finding.diagnosis;
  std::string text = "## The cause\n\n";
  if (diagnosis.is_of_a_valid_file) {
    text += format_of(finding.target).takes_recipes
                ? "The file is valid.\n"
                : "`explained` shows the fault, and breaks no rule of its format.\n";
  } else if (diagnosis.cause.empty()) {
    text += diagnosis.ran_out_of_time ? "No cause was found in the time; try `repro explain`.\n"
                                      : "No cause was found.\n";
  } else {
    text +=
        diagnosis.is_mended
            ? "`explained` shows the fault. `mended` differs from it only in the cause, and reads "
              "without it.\n"
            : "`explained` shows the fault. Without the cause it is refused for other damage.\n";
    for (const Culprit& culprit : diagnosis.cause) {
      if (const Rule* rule = rule_named(culprit.rule))
        text += fmt::format("\nIt breaks the rule `{}`: {} ({}).\n", rule->id, rule->says,
                            rule->source);
    }
  }
  return text + block(cause_text(diagnosis));
}

std::string stock_section(const StockRun& stock) {
  const std::string program = stock.tool.substr(0, stock.tool.find(' '));
  if (stock.version.empty()) return fmt::format("`{}` was not installed.\n\n", program);
  return fmt::format("`{} minimized`, with the installed {} {}, {}. {}\n", stock.tool, program,
                     stock.version, stock.ending,
                     stock.shows_fault ? "That is a fault of the same kind."
                                       : "It does not show the fault.") +
         (stock.message.empty() ? "\n" : block(stock.message));
}

std::string program_section(const Finding& finding, const StandaloneProgram& program) {
  const bool is_plain = finding.sanitizer == "valgrind";
  const std::string runner = !is_plain                  ? program.environment + ' '
                             : finding.needs_valgrind() ? "valgrind --leak-check=full "
                                                        : "";
  return "This program, `show.c`, does show it, with the libraries built as above:\n" +
         block(fmt::format("clang {} show.c {} -o show\n{}./show{}",
                           is_plain ? "-gdwarf-4" : "-g -fsanitize=" + finding.sanitizer,
                           program.compile_flags, runner,
                           program.writes_its_file ? "" : " minimized")) +
         "```c\n" + program.source + "```\n\n";
}

std::string without_scifuzz(const Finding& finding) {
  if (finding.flaky) return {};
  std::string text = "## Without scifuzz\n\n";
  if (!finding.evidence) {
    return text + "Not tried yet. `repro triage` on the campaign completes the report.\n\n";
  }
  const Evidence& evidence = *finding.evidence;
  if (evidence.stock_run) text += stock_section(*evidence.stock_run);
  return text + (evidence.program ? program_section(finding, *evidence.program)
                                  : "No standalone program was found that shows the fault.\n\n");
}

std::string sanitizer_section(const Result& result) {
  if (!is_fatal(result.verdict) && result.verdict != Verdict::leak) return {};
  std::string_view text = result.report;
  std::vector<std::string_view> lines =
      split_lines(trim(text.substr(0, text.find("Shadow bytes"))));
  std::erase_if(lines, [](std::string_view line) {
    return contains(line, " scifuzz/") || contains(line, "/include/c++/") ||
           contains(line, " __libc_start") || contains(line, " _start ") ||
           line.starts_with("SUMMARY");
  });
  lines.resize(std::min(lines.size(), max_report_lines));
  if (lines.empty()) return {};
  return "## The sanitizer's report\n\nWithout the harness's frames:\n" +
         block(fmt::format("{}", fmt::join(lines, "\n")));
}

std::string source_text(std::string_view role, const SourceLines& source) {
  if (source.lines.empty()) return {};
  std::string text = fmt::format("{} {}\n", role, printable(source.location));
  unsigned number = source.first;
  for (const std::string& line : source.lines) {
    text += fmt::format("{} {:>5}  {}\n", number == source.faulting ? '>' : ' ', number,
                        printable(line));
    ++number;
  }
  return text;
}

}  // namespace

std::string cause_text(const Diagnosis& diagnosis) {
  std::vector<Row> rows;
  for (const Neighbour& one : diagnosis.structure) {
    if (rows.empty()) rows.push_back({"", "offset", "bytes", diagnosis.cause.at(0).structure});
    rows.push_back({one.is_guilty ? ">" : "", std::to_string(one.offset), one.bytes,
                    fmt::format("{} = {}", one.field, one.value)});
  }
  Arguments parts{format_table(rows), source_text("check at", diagnosis.check),
                  source_text("freed at", diagnosis.freeing),
                  source_text("fails at", diagnosis.source)};
  if (diagnosis.check.location == diagnosis.source.location) parts[1].clear();
  std::erase(parts, "");
  return joined(parts, "\n");
}

std::string replay_arguments(const Finding& finding, const fs::path& file) {
  std::string text = fmt::format("run --verbose --target {}", finding.target);
  if (finding.libs != default_set) text += " --libs " + shell_word(finding.libs);
  if (finding.sanitizer != "address") text += " --sanitizer " + finding.sanitizer;
  if (finding.asserts) text += " --asserts";
  for (const auto& [library, tree] : finding.source_trees)
    text += fmt::format(" --{}-src {}", library, shell_word(tree));
  const Limits usual;
  if (finding.limits.memory != usual.memory)
    text += fmt::format(" --memory {}M", finding.limits.memory / mebibyte);
  if (finding.limits.time != usual.time)
    text += fmt::format(" --timeout {:g}", finding.limits.time.count());
  return text + ' ' + shell_word(file.string());
}

std::string markdown_report(const Finding& finding, Bytes minimized) {
  const Result& result = finding.result;
  const Stack stack = library_frames(result.stack);
  const bool is_round_trip = format_of(finding.target).takes_recipes;
  return fmt::format("# {} a file: {}\n", is_round_trip ? "Writing and reading" : "Reading",
                     name_of(result.verdict)) +
         headline(finding) + summary(finding) + cause_section(finding) +
         (result.verdict == Verdict::wrong_value
              ? "## The difference\n" + block(difference_in(result)) +
                    (stack.empty() ? ""
                                   : "## Stack at the failed call\n" + block(format_stack(stack)))
              : "## Stack\n" + block(stack.empty() ? "none" : format_stack(stack))) +
         "## The file\n\n" + describe_file(finding, minimized) + "\n" + without_scifuzz(finding) +
         "## With scifuzz\n" + block("repro " + replay_arguments(finding, "minimized")) +
         sanitizer_section(result);
}

}  // namespace scifuzz::repro
