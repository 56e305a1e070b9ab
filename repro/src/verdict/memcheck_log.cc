#include "verdict/memcheck_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "io/text.h"

namespace scifuzz::repro {
namespace {

constexpr std::uint64_t page_size = 4096;

std::uint64_t hex_after(std::string_view text, std::string_view mark) {
  std::uint64_t number = 0;
  const std::size_t at =
      std::min(text.find(mark), text.size() - std::min(text.size(), mark.size()));
  text.remove_prefix(std::min(at + mark.size(), text.size()));
  std::from_chars(text.data(), text.data() + text.size(), number, 16);
  return number;
}

// "==123==    at 0x4848899: malloc (vg_replace_malloc.c:381)"
std::string_view without_process(std::string_view line) {
  return line.starts_with("==") ? trim(line.substr(std::min(line.find(' '), line.size()))) : line;
}

std::string frame_line(std::size_t number, std::uint64_t address,
                       const std::vector<Mapping>& mappings) {
  const auto within = std::find_if(mappings.begin(), mappings.end(), [&](const Mapping& mapping) {
    return mapping.start <= address && address < mapping.end;
  });
  const bool is_known = within != mappings.end();
  return fmt::format("    #{} {:#x}  ({}+{:#x})\n", number, address,
                     is_known ? within->path : "unknown", address - (is_known ? within->base : 0));
}

// `place` is the line that says what is at the address.
std::string_view kind_of(std::string_view title, std::string_view place) {
  const bool is_freed = contains(place, "inside a block") && place.ends_with("free'd");
  if (contains(title, "uninitialised")) return "use-of-uninitialized-value";
  if (title.starts_with("Source and destination overlap")) return "memcpy-param-overlap";
  if (title.starts_with("Mismatched free")) return "alloc-dealloc-mismatch";
  if (title.starts_with("Invalid free"))
    return is_freed && contains(place, " is 0 bytes") ? "double-free" : "bad-free";
  // Each release checks more of the allocators' arguments, which is no access to memory.
  if (!title.starts_with("Invalid read") && !title.starts_with("Invalid write") &&
      !title.starts_with("Jump to") && !contains(title, "naddressable") &&
      !title.starts_with("Process terminating"))
    return "invalid-argument";
  if (is_freed) return "heap-use-after-free";
  if (place.ends_with("'s stack")) return "stack-use-after-return";
  return contains(place, " block of size") ? "heap-buffer-overflow" : "SEGV";
}

}  // namespace

std::vector<Mapping> parse_mappings(std::string_view maps) {
  std::vector<Mapping> mappings;
  std::map<std::string, std::uint64_t> bases;
  for (const std::string_view line : split_lines(maps)) {
    if (!contains(line, "/")) continue;
    Mapping mapping{hex_after(line, ""), hex_after(line, "-"), 0,
                    std::string(line.substr(line.find('/')))};
    mapping.base = bases.try_emplace(mapping.path, mapping.start).first->second;
    mappings.push_back(std::move(mapping));
  }
  return mappings;
}

MemcheckError first_memcheck_error(std::string_view log, const std::vector<Mapping>& mappings) {
  std::vector<std::string_view> lines = split_lines(log);
  std::transform(lines.begin(), lines.end(), lines.begin(), without_process);
  auto line = std::find(lines.begin(), lines.end(), memcheck_marker);
  if (lines.end() - line < 2) return {};
  const std::string_view title = *++line;
  const bool is_leak = contains(title, " lost in loss record");
  std::string report =
      fmt::format("{}Memcheck: {}\n", is_leak ? "Direct leak of memory, " : "==ERROR: ", title);
  std::string_view place;
  for (std::size_t frame = 0;
       ++line != lines.end() && !line->empty() && *line != memcheck_marker;) {
    if (line->starts_with("at 0x") || line->starts_with("by 0x")) {
      report += frame_line(frame++, hex_after(*line, "0x"), mappings);
      continue;
    }
    frame = 0;
    if (line->starts_with("Address 0x")) place = *line;
    (report += *line) += '\n';
  }
  if (is_leak) return {report, true};
  if (!place.empty() && hex_after(place, "0x") < page_size)
    report += "Hint: address points to the zero page.\n";
  return {fmt::format("{}SUMMARY: Memcheck: {}\n", report, kind_of(title, place))};
}

}  // namespace scifuzz::repro
