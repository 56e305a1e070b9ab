#include "report/transcript.h"

#include <fmt/format.h>

#include <set>

#include "io/text.h"
#include "protocol/witness.h"

namespace scifuzz::repro {
namespace {

std::string indented(std::string_view statements, std::string_view indent) {
  std::string text;
  for (const std::string_view line : split_lines(statements)) {
    text += fmt::format("{}{}\n", indent, line);
  }
  return text;
}

void append_file(const fs::path& file, const fs::path& root, std::set<fs::path>& seen,
                 std::string& text) {
  constexpr std::string_view directive = "#include \"";
  if (!seen.insert(file).second) return;
  const std::string source = read_text(file);
  for (const std::string_view line : split_lines(source)) {
    const fs::path included =
        line.starts_with(directive)
            ? root / line.substr(directive.size(), line.size() - directive.size() - 1)
            : fs::path{};
    if (fs::is_regular_file(included)) {
      append_file(included, root, seen, text);
    } else if (line != "#pragma once") {
      text.append(line) += '\n';
    }
  }
}

}  // namespace

std::string with_its_includes(const fs::path& file, const fs::path& root) {
  std::set<fs::path> seen;
  std::string text;
  append_file(file, root, seen, text);
  return text;
}

std::string program_from_transcript(std::string_view frame, std::string_view transcript) {
  const std::string heading = std::string(read_heading) + '\n';
  const std::size_t first_read = transcript.find(heading);
  std::string body = indented(transcript.substr(0, first_read), "  ");
  if (first_read != std::string_view::npos) {
    body += "\n  {\n" + indented(transcript.substr(transcript.rfind(heading)), "    ") + "  }\n";
  }
  return replace_all(frame, "  // calls\n", body);
}

}  // namespace scifuzz::repro
