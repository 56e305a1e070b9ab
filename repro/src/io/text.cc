#include "io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

namespace scifuzz::repro {

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split_lines(text)) shown += printable(line) + '\n';
  return shown;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           contains("_-+=.,/:@", {&character, 1});
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  return '\'' + replace_all(text, "'", "'\\''") + '\'';
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream{std::string(text)};
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view last_line(std::string_view text) {
  text = trim(text);
  return text.substr(text.rfind('\n') + 1, 500);
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string replaced;
  for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos;
       text.remove_prefix(at + old.size())) {
    (replaced += text.substr(0, at)) += replacement;
  }
  return replaced += text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace scifuzz::repro
