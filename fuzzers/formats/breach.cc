#include "formats/breach.h"

#include <array>
#include <charconv>

#include "base/escape.h"

namespace scifuzz {

std::string Breach::expected() const {
  std::string text;
  append_c_escaped(text, wanted);  // It may be a signature.
  if (!text.empty()) return text;
  if (least == most) return number_text(least);
  if (least == 0) return "at most " + number_text(most);
  if (most == unlimited) return "at least " + number_text(least);
  return number_text(least) + " to " + number_text(most);
}

std::string number_text(std::uint64_t value) {
  if (value < 1'000'000) return std::to_string(value);
  std::array<char, 16> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
  return "0x" + std::string(digits.data(), end);
}

std::string value_text(Bytes file, const Stated& field) {
  constexpr std::size_t most_shown = 24;
  if (field.is_a_number) return number_text(field.value);
  if (field.size == 0) return "nothing";
  std::string_view content = as_text(file.subspan(field.offset, std::min(field.size, kibibyte)));
  content = content.substr(0, content.find_last_not_of('\0') + 1);
  if (content.empty()) return "zeros";
  std::string text = "\"";
  append_c_escaped(text, content.substr(0, most_shown));
  return text +
         (content.size() > most_shown ? "\"... (" + std::to_string(field.size) + " bytes)" : "\"");
}

}  // namespace scifuzz
