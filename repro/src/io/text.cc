#include "io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <sstream>

namespace scifuzz::repro {

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (const std::string_view line : split_lines(text)) shown += printable(line) + '\n';
  return shown;
}

std::string replace_stray_bytes(std::string_view text, std::string (*replacement)(unsigned char)) {
  std::string replaced;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::max(std::countl_one(lead), 1));
    std::uint32_t code = lead & 0x7fU >> size;
    bool is_whole = size >= 2 && size <= std::min<std::size_t>(4, text.size());
    for (std::size_t at = 1; is_whole && at < size; ++at) {
      is_whole = (text[at] & 0xc0) == 0x80;
      code = code << 6 | (text[at] & 0x3f);
    }
    constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    // The last few are private, and json_line_of() needs them.
    is_whole = lead < 0x80 || (is_whole && code >= least[size] && code < 0x10ff80 &&
                               (code < 0xd800 || code > 0xdfff));
    replaced += is_whole ? std::string(text.substr(0, size)) : replacement(lead);
    text.remove_prefix(is_whole ? size : 1);
  }
  return replaced;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
           contains("_-+=.,/:@", {&character, 1});
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  const auto escaped = [](std::string_view raw) {
    return replace_stray_bytes(printable(raw),
                               [](unsigned char byte) { return fmt::format("\\x{:02x}", byte); });
  };
  if (escaped(text) == text) return '\'' + replace_all(text, "'", "'\\''") + '\'';
  return "$'" + escaped(replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'")) + '\'';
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
