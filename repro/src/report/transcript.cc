#include "report/transcript.h"

#include <fmt/format.h>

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

}  // namespace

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
