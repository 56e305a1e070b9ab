#include "io/json.h"

#include "io/text.h"

namespace scifuzz::repro {
namespace {

// The library prints no lone surrogate. So each stray byte first becomes a private character, from
// U+10FF80 on, whose escape is then cut down.
void mark_stray_bytes(Json& path) {
  path = replace_stray_bytes(path.get_ref<const std::string&>(), [](unsigned char byte) {
    return std::string{'\xf4', '\x8f', static_cast<char>(0xbc | byte >> 6),
                       static_cast<char>(0x80 | (byte & 0x3f))};
  });
}

}  // namespace

std::string json_line_of(Json row) {
  // Only in paths: some parsers refuse a lone surrogate, and damaged files are full of stray bytes.
  for (const char* key :
       {"file", "evidence", "kept", "offsets_in", "test", "data", "registration"}) {
    if (row.contains(key) && row[key].is_string()) mark_stray_bytes(row[key]);
  }
  std::string line = to_text(row);
  for (std::size_t at = 0; (at = line.find('\\', at)) != std::string::npos; at += 2) {
    if (line.compare(at, 10, R"(\udbff\udf)") == 0 && line[at + 10] >= '8')
      line.replace(at, 10, R"(\udc)");
  }
  return line + '\n';
}

}  // namespace scifuzz::repro
