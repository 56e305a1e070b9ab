#include "base/text.h"

#include <array>
#include <cinttypes>
#include <cstdio>

namespace scifuzz {

std::string printable(std::string_view text) {
  std::string shown;
  const auto escape = [&](unsigned char byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    shown += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
  };
  for (std::size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    const auto next = static_cast<unsigned char>(index + 1 < text.size() ? text[index + 1] : 0);
    if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // The C1 controls, in UTF-8.
      escape(byte);
      escape(next);
      ++index;
    } else if (byte < ' ' || byte == 0x7f) {
      escape(byte);
    } else {
      shown += text[index];
    }
  }
  return shown;
}

std::string fingerprint(Bytes content) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const std::uint8_t byte : content) hash = (hash ^ byte) * 0x100000001b3;
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash);
  return digits.data();
}

}  // namespace scifuzz
