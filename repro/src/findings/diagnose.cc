#include "findings/diagnose.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "explain/owner.h"
#include "findings/source_lines.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr std::ptrdiff_t fields_at_each_side = 6;
constexpr std::size_t bytes_shown = 8;

// Nothing that ends at all has been seen to take as long.
constexpr Seconds hang_patience{5};

std::vector<Neighbour> structure_of(const Explanation& explanation, Mapper mapper) {
  const Bytes file = explanation.failing;
  const FormatMap map = mapper(file);
  const auto is_guilty = [&](const Field& field) {
    return std::any_of(
        explanation.cause.begin(), explanation.cause.end(), [&](const Culprit& culprit) {
          return field.offset < culprit.place.end() && culprit.place.offset < field.end();
        });
  };
  const std::uint64_t offset = explanation.cause.front().place.offset;
  const auto first = std::find_if(map.fields.begin(), map.fields.end(), [&](const Field& field) {
    return field.offset <= offset && offset < field.end();
  });
  std::vector<Neighbour> neighbours;
  if (first == map.fields.end()) return neighbours;
  for (auto field = first - std::min(fields_at_each_side, first - map.fields.begin());
       field != map.fields.end() && field - first <= fields_at_each_side; ++field) {
    if (field->structure != first->structure) continue;
    const Bytes bytes = file.subspan(field->offset, std::min(field->size, bytes_shown));
    neighbours.push_back(
        {field->offset, std::string(field->name),
         fmt::format("{:02x}{}", fmt::join(bytes, " "), field->size > bytes_shown ? " ..." : ""),
         field_value(map, file, *field), is_guilty(*field)});
  }
  return neighbours;
}

Stack frames_in(Stack stack, const std::string& library) {
  std::erase_if(stack, [&](const Frame& frame) {
    return !lies_in(frame.location, library) || is_helper(frame.function);
  });
  return stack;
}

std::string file_of(const Frame& frame) {
  return frame.location.substr(0, frame.location.rfind(':'));
}

// Where the field is decoded. A library that builds on another keeps its own rules itself, where it
// has that other one decode the field; a fault within the same source file is nearer still.
Stack stack_of_the_check(const Fault& fault, const Diagnosis& diagnosis) {
  if (diagnosis.cause.empty() || diagnosis.cause[0].decoded_at.empty()) return {};
  const Culprit& culprit = diagnosis.cause[0];
  const TargetFormat& format = format_of(fault.target);
  const bool is_of_the_upper_library = format.is_own_convention(culprit.rule);
  const std::string& library = is_of_the_upper_library ? format.library : diagnosis.owner;
  Stack decoding = frames_in(culprit.decoded_at, library);
  Stack failing = frames_in(fault.result.stack, library);
  // Such a file must open, so the code that fails has to cope.
  if (!is_of_the_upper_library && format.tolerates(culprit.rule)) return failing;
  if (lies_in(culprit.decoded_at[0].location, library)) return decoding;
  const bool fails_later = is_of_the_upper_library && !decoding.empty() &&
                           (failing.empty() || file_of(failing[0]) != file_of(decoding[0]));
  return fails_later ? decoding : failing;
}

// The sanitizer's second stack, of a use after free or a double free.
Stack freeing_stack(const std::string& report) {
  const std::size_t title = report.find("freed by thread");
  Stack stack;
  if (title == std::string::npos) return stack;
  for (const std::string_view line : split_lines(std::string_view{report}.substr(title))) {
    if (line.empty()) break;
    const Arguments words = split(trim(line), ' ');
    if (words.size() >= 3 && words[0].starts_with('#')) stack.push_back({words[1], words[2], true});
  }
  return stack;
}

}  // namespace

Diagnosis diagnose_cause(const Fault& fault, const CauseSearch& search) {
  Diagnosis diagnosis;
  diagnosis.ran_out_of_time = search.ran_out_of_time;
  diagnosis.is_of_a_valid_file = search.valid_file || !fault.is_of_a_damaged_file();
  if (const std::optional<Explanation>& explanation = search.explanation()) {
    diagnosis.is_mended = search.found.has_value();
    diagnosis.cause = explanation->cause;
    diagnosis.structure = structure_of(*explanation, format_of(fault.target).map);
  }
  return diagnosis;
}

Diagnosis diagnose(const Fault& fault, const CauseSearch& search, const Build& build) {
  Diagnosis diagnosis = diagnose_cause(fault, search);
  diagnosis.owner = owner_of(fault, build);
  diagnosis.source = source_at(fault.result.stack, build);
  const Stack check = stack_of_the_check(fault, diagnosis);
  if (!check.empty()) diagnosis.check_in = check[0].function;
  diagnosis.check = source_at(check, build);
  diagnosis.freeing = source_at(freeing_stack(fault.result.report), build);
  return diagnosis;
}

Sighting look_for(const Fault& fault, std::span<const Buffer> inputs, const std::string& owner,
                  Executor& other) {
  const Build& build = other.build();
  const Library* library = build.library(owner);
  Sighting sighting{build.flavour(),         library != nullptr ? library->version : build.libs,
                    build.is_instrumented(), false,
                    Verdict::skipped,        {}};
  if (build.uses_valgrind()) sighting.version += " under valgrind";
  Fault brief = fault;
  if (fault.result.verdict == Verdict::timeout)
    brief.limits.time = std::min(fault.limits.time, hang_patience);
  for (const Buffer& input : inputs) {
    const Result result = brief.run(other, input);
    sighting.verdict = result.verdict;
    sighting.signature = result.signature;
    // Functions are renamed between versions, and an installed library has few names.
    sighting.shows_fault = result.verdict == fault.result.verdict ||
                           (is_fatal(result.verdict) && is_fatal(fault.result.verdict));
    if (sighting.shows_fault) break;
  }
  return sighting;
}

}  // namespace scifuzz::repro
