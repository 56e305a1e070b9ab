#include "findings/source_lines.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/pattern.h"
#include "io/text.h"
#include "verdict/signature.h"

namespace scifuzz::repro {
namespace {

constexpr unsigned lines_at_each_side = 4;

struct Source {
  std::string library;
  fs::path path;  // within its tree
  std::vector<std::string> lines = {};
  unsigned line = 0;  // from 1
  bool is_generated = false;

  void read(const fs::path& file) {
    const std::string text = fs::is_regular_file(file) ? read_text(file) : "";
    lines.clear();
    // The compiler has not numbered such a file's lines as they stand.
    if (contains(text, "\n#line ")) return;
    for (const std::string_view one : split_lines(text)) lines.emplace_back(one);
  }
  [[nodiscard]] bool has_its_line() const { return line != 0 && line <= lines.size(); }
  [[nodiscard]] std::string text_at(std::size_t number) const {
    return number - 1 < lines.size() ? std::string(trim(lines[number - 1])) : "";
  }
};

// A location reads "library/path/in/its/tree.c:123".
Source source_of(const std::string& location, const Build& build) {
  const std::size_t slash = location.find('/');
  const std::size_t colon = location.rfind(':');
  const Library* library = build.library(location.substr(0, slash));
  if (library == nullptr || colon == std::string::npos || colon < slash) return {};
  Source source{library->name, location.substr(slash + 1, colon - slash - 1)};
  const fs::path generated = library->prefix / "generated" / source.path;
  source.is_generated = fs::exists(generated);
  source.read(source.is_generated ? generated : library->source / source.path);
  source.line = static_cast<unsigned>(std::strtoul(&location[colon + 1], nullptr, 10));
  return source;
}

// The one line of the template that is the same, with as few of its neighbours as that takes.
Source in_its_template(const Source& generated, const Build& build) {
  Source own{generated.library, fs::path(generated.path).replace_extension(".m4")};
  own.read(build.library(own.library)->source / own.path);
  std::vector<unsigned> alike;
  for (unsigned line = 1; line <= own.lines.size(); ++line) alike.push_back(line);
  for (unsigned away = 0; away <= lines_at_each_side && alike.size() > 1; ++away) {
    std::erase_if(alike, [&](unsigned line) {
      return own.text_at(line - away) != generated.text_at(generated.line - away) ||
             own.text_at(line + away) != generated.text_at(generated.line + away);
    });
  }
  if (alike.size() == 1) own.line = alike[0];
  return own;
}

bool only_dispatches(const Source& source) {
  static const Pattern label{R"(^(case\b.*|default\s*):)"};
  static const Pattern passing_on{R"(^(case\b.*:\s*)?return\s+\w+\s*\()"};
  static const Pattern through_a_table{R"(^return\s+[\w>-]*dispatch->\w+\s*\()"};
  const std::string line = source.text_at(source.line);
  return through_a_table.find_in(line) ||
         (passing_on.find_in(line) &&
          (label.find_in(line) || label.find_in(source.text_at(source.line - 1))));
}

SourceLines excerpt(const Source& source, const std::string& function) {
  SourceLines shown{
      fmt::format("{}/{}:{}, in {}", source.library, source.path.string(), source.line, function),
      source.line - std::min(source.line - 1, lines_at_each_side),
      source.line,
      {}};
  const auto last = std::min<std::size_t>(source.lines.size(), source.line + lines_at_each_side);
  for (std::size_t number = shown.first; number <= last; ++number)
    shown.lines.push_back(replace_all(source.lines[number - 1], "\t", "    "));
  return shown;
}

}  // namespace

SourceLines source_at(const Stack& stack, const Build& build) {
  SourceLines innermost;
  for (const Frame& frame : stack) {
    if (!frame.in_library || is_helper(frame.function)) continue;
    Source source = source_of(frame.location, build);
    if (!source.has_its_line()) continue;
    if (innermost.lines.empty()) innermost = excerpt(source, frame.function);
    if (source.is_generated) source = in_its_template(source, build);
    if (source.has_its_line() && !only_dispatches(source)) return excerpt(source, frame.function);
  }
  return innermost;
}

}  // namespace scifuzz::repro
