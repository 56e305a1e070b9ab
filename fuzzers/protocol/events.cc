#include "protocol/events.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "base/text.h"

namespace scifuzz {
namespace {

constexpr std::string_view prefix = "scifuzz: ";
constexpr std::array<std::string_view, Event::totals + 1> names{
    "wrong value", "remark",   "done",     "saved",   "damage",  "structure",
    "lack",        "compared", "readable", "format",  "library", "progress",
    "links",       "spent",    "note",     "touched", "totals"};

}  // namespace

void emit_event(Event::Kind kind, std::initializer_list<std::string_view> fields) {
  static std::string lines;
  // Each write wakes `repro`, which costs as much as a tenth of a small file.
  static std::string library;
  if (kind == Event::library && std::exchange(library, *fields.begin()) == *fields.begin()) return;
  std::vector<std::string> shown;
  for (const std::string_view field : fields) shown.push_back(printable(field));
  if (lines.empty()) lines = '\n';  // A library may have left a line unfinished.
  lines.append(prefix).append(names[kind]).append(": ").append(joined(shown, "\t")) += '\n';
  // A file can have many thousands of these, and a crash that loses some hides nothing.
  if ((kind == Event::readable || kind == Event::totals) && lines.size() < 4 * kibibyte) return;
  std::fputs(lines.c_str(), stderr);
  lines.clear();
}

std::optional<Event> parse_event(std::string_view line) {
  const std::size_t end = line.find(": ", prefix.size());
  if (!line.starts_with(prefix) || end == std::string_view::npos) return {};
  const auto* name =
      std::find(names.begin(), names.end(), line.substr(prefix.size(), end - prefix.size()));
  if (name == names.end()) return {};
  Event event{static_cast<Event::Kind>(name - names.begin())};
  line.remove_prefix(end + 2);
  for (std::string& field : event.fields) {
    field = line.substr(0, line.find('\t'));
    line.remove_prefix(std::min(line.size(), field.size() + 1));
  }
  return event;
}

}  // namespace scifuzz
