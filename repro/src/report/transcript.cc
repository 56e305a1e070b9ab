#include "report/transcript.h"

#include <fmt/core.h>

#include "io/text.h"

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

std::string program_from_transcript(const std::string& library, std::string_view transcript) {
  const std::string heading = std::string(read_heading) + '\n';
  const std::size_t first_read = transcript.find(heading);
  std::string body = indented(transcript.substr(0, first_read), "  ");
  if (first_read != std::string_view::npos) {
    body += "\n  {\n" + indented(transcript.substr(transcript.rfind(heading)), "    ") + "  }\n";
  }
  return fmt::format(R"(#include <{}.h>
{}#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/markers.h"

int main(int argc, char** argv) {{
  const char* path = argc > 1 ? argv[1] : "show.{}";  // It is overwritten.
  int status = 0;
{}}}
)",
                     library, contains(body, "nc_open_mem") ? "#include <netcdf_mem.h>\n" : "",
                     library == "netcdf" ? "nc" : "h5", body);
}

}  // namespace scifuzz::repro
