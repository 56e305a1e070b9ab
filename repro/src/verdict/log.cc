#include "verdict/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <optional>

#include "io/text.h"
#include "protocol/allocation_sizes.h"
#include "protocol/events.h"

namespace scifuzz::repro {
namespace {

struct Address {
  std::string module;
  std::uint64_t offset = 0;
};

// "    #3 0x55d26a17e39a  (/a/path (1)/program+0x797d7d) (BuildId: e471d1a2)"
std::optional<Address> parse_frame(std::string_view line) {
  line = trim(line);
  const std::size_t open = line.find('(');
  const std::size_t plus = line.rfind("+0x");
  if (!line.starts_with('#') || plus == std::string_view::npos || open >= plus) return {};
  Address address{std::string(line.substr(open + 1, plus - open - 1))};
  std::from_chars(line.data() + plus + 3, line.data() + line.size(), address.offset, 16);
  return address;
}

// "SUMMARY: AddressSanitizer: heap-buffer-overflow (...)", or "...: 12 byte(s) leaked in ..."
std::string parse_summary(std::string_view line) {
  const std::string_view tool_end = contains(line, ": Memcheck: ") ? "Memcheck: " : "Sanitizer: ";
  const std::size_t tool = line.find(tool_end);
  if (!line.starts_with("SUMMARY: ") || tool == std::string_view::npos) return {};
  if (contains(line, "byte(s) leaked")) return {};
  line.remove_prefix(tool + tool_end.size());
  return printable(line.substr(0, std::min<std::size_t>(line.find_first_of(" :"), 64)));
}

// "==1==WARNING: AddressSanitizer failed to allocate 0x200000011 bytes"
bool is_refusal_warning(std::string_view line) {
  constexpr std::string_view warning = "Sanitizer failed to allocate 0x";
  const std::size_t at = line.find(warning);
  std::uint64_t size = hopeless_allocation;
  if (at != std::string_view::npos)
    std::from_chars(line.data() + at + warning.size(), line.data() + line.size(), size, 16);
  return size < hopeless_allocation;
}

std::string format_frame(std::size_t number, const Frame& frame) {
  return fmt::format("    #{} {} {}\n", number, frame.function, frame.location);
}

}  // namespace

Log parse_log(std::string_view errors, Symbolizer& symbolizer) {
  Log log;
  std::string_view title;
  bool in_stack = false;
  bool in_report = false;
  unsigned samples = 0;
  bool hidden = false;
  for (const std::string_view line : split_lines(errors)) {
    if (const auto address = parse_frame(line)) {
      if (!std::exchange(in_stack, true))
        log.sections.push_back({std::string(title), in_report, {}});
      Stack& stack = log.sections.back().stack;
      for (const Frame& frame : symbolizer.resolve(address->module, address->offset)) {
        if (!hidden) log.text += format_frame(stack.size(), frame);
        stack.push_back(frame);
      }
      continue;
    }
    in_stack = false;
    title = line;
    if (!line.empty()) {
      hidden = (line.ends_with(sample_marker) && ++samples > 1) ||
               (line.ends_with(frames_marker) && contains(errors, "\nSUMMARY: "));
    }
    if (!hidden) (log.text += line) += '\n';
    if (contains(line, ": runtime error: ")) log.undefined_behaviour = true;
    if (contains(line, "Assertion `") && line.ends_with("failed.")) log.failed_assertion = true;
    // MemorySanitizer's and ThreadSanitizer's reports begin as warnings.
    in_report = in_report || log.undefined_behaviour || contains(line, "== ERROR: ") ||
                contains(line, "==ERROR: ") ||
                (contains(line, "WARNING: ") && contains(line, "Sanitizer: "));
    const std::optional<Event> event = parse_event(line);
    if (event && event->kind == Event::wrong_value) log.wrong_value = printable(event->fields[0]);
    if (event && event->kind == Event::remark) log.remarks.push_back(event->fields[0]);
    if (contains(line, "LeakSanitizer has encountered a fatal error") ||
        contains(line, "ReserveShadowMemoryRange failed")) {
      log.machine_fault = line;
    }
    if (is_refusal_warning(line)) log.refused_allocation = true;
    if (log.fault.empty()) log.fault = parse_summary(line);
  }
  // Killed in the middle of a sample, which so lacks the outer frames that the others share.
  if (in_stack && log.sections.back().title.ends_with(sample_marker)) log.sections.pop_back();
  return log;
}

Stack library_frames(const Stack& stack) {
  constexpr std::size_t max_frames = 40;
  const auto in_library = std::mem_fn(&Frame::in_library);
  const auto first = std::find_if(stack.begin(), stack.end(), in_library);
  const auto last = std::find_if(stack.rbegin(), stack.rend(), in_library).base();
  Stack frames = first == stack.end() ? stack : Stack(first, last);
  frames.resize(std::min(frames.size(), max_frames));
  return frames;
}

std::string format_stack(const Stack& stack) {
  std::string text;
  for (std::size_t number = 0; number < stack.size(); ++number) {
    text += format_frame(number, stack[number]);
  }
  return text;
}

}  // namespace scifuzz::repro
