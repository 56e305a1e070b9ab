#pragma once

#include <string>
#include <string_view>

namespace scifuzz {

// Appends `text` with C escapes, and \ooo for other bytes outside printable ASCII.
inline void append_c_escaped(std::string& out, std::string_view text) {
  constexpr std::string_view special = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (const std::size_t index = special.find(character); index != std::string_view::npos) {
      out += {'\\', letters[index]};
    } else if (byte < ' ' || byte > '~') {
      out += '\\';
      for (const int shift : {6, 3, 0}) out += static_cast<char>('0' + ((byte >> shift) & 7));
    } else {
      out += character;
    }
  }
}

}  // namespace scifuzz
