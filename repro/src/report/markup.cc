#include "report/markup.h"

#include "io/json.h"
#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::string valid_utf8(const std::string& text) { return Json::parse(to_text(text)); }

}  // namespace

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split_lines(text)) {
    if (line.data() != text.data()) escaped += '\n';
    for (const char character : printable(line)) {
      const bool is_markup = contains("<>&\"'", {&character, 1});
      escaped += is_markup ? fmt::format("&#{};", int{character}) : std::string(1, character);
    }
  }
  // XML does not allow these two either.
  return replace_all(replace_all(valid_utf8(escaped), "\ufffe", "\ufffd"), "\uffff", "\ufffd");
}

}  // namespace scifuzz::repro
