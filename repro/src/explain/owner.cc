#include "explain/owner.h"

#include <algorithm>

#include "builds/catalogue.h"
#include "io/text.h"
#include "verdict/harm.h"

namespace scifuzz::repro {
namespace {

// Whether the buffer that overflowed is one that this library has handed down.
bool provided_the_buffer(const std::string& report, const std::string& library) {
  const std::size_t story = std::min(report.find("allocated by thread"), report.find("in frame\n"));
  if (story == std::string::npos || !contains(report, "buffer-overflow")) return false;
  for (const std::string_view line : split_lines(std::string_view{report}.substr(story))) {
    const std::string_view location = line.substr(line.rfind(' ') + 1);
    if (lies_in(location, library) || location.starts_with("scifuzz/fuzzers/" + library))
      return true;
    if (line.empty() || (contains(location, "/") && !location.starts_with("scifuzz/"))) break;
  }
  return false;
}

}  // namespace

bool lies_in(std::string_view location, const std::string& library) {
  return location.starts_with(library + '/') || location.starts_with("lib" + library);
}

std::string owner_of(const Fault& fault, const Build& build) {
  std::string own = build.target(fault.target).family;
  const Frame* frame = faulting_frame(fault.result.stack);
  if (frame == nullptr) return own;
  for (const Declaration* library : library_and_its_needs(own)) {
    if (lies_in(frame->location, library->name))
      return provided_the_buffer(fault.result.report, own) ? own : library->name;
  }
  // A plugin is told the size of the buffer that it gets.
  const Library* plugin = build.library(frame->location.substr(0, frame->location.find('/')));
  return plugin != nullptr ? plugin->name : own;
}

}  // namespace scifuzz::repro
