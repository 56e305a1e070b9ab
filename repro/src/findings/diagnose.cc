#include "findings/diagnose.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "builds/catalogue.h"
#include "explain/owner.h"
#include "io/text.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

constexpr std::ptrdiff_t fields_at_each_side = 6;
constexpr unsigned lines_at_each_side = 4;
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

// A location reads "library/path/in/its/tree.c:123".
SourceLines source_at(const Frame* frame, const Build& build) {
  if (frame == nullptr) return {};
  const std::string& location = frame->location;
  const std::size_t slash = location.find('/');
  const std::size_t colon = location.rfind(':');
  const Library* library = build.library(location.substr(0, slash));
  if (library == nullptr || colon == std::string::npos || colon < slash) return {};
  const std::string path = location.substr(slash + 1, colon - slash - 1);
  const fs::path generated = library->prefix / "generated" / path;
  const fs::path file = fs::exists(generated) ? generated : library->source / path;
  const auto line = static_cast<unsigned>(std::stoul(location.substr(colon + 1)));
  if (line == 0 || !fs::is_regular_file(file)) return {};
  const std::string text = read_text(file);
  // The compiler has not numbered such a file's lines as they stand.
  if (contains(text, "\n#line ")) return {};
  const std::vector<std::string_view> lines = split_lines(text);
  SourceLines source{fmt::format("{}, in {}", location, frame->function),
                     line - std::min(line - 1, lines_at_each_side),
                     line,
                     {}};
  const std::size_t last = std::min<std::size_t>(lines.size(), line + lines_at_each_side);
  for (std::size_t number = source.first; number <= last; ++number)
    source.lines.push_back(replace_all(lines[number - 1], "\t", "    "));
  return source;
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
  diagnosis.source = source_at(faulting_frame(fault.result.stack), build);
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
