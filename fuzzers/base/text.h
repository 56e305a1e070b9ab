#pragma once

#include <string>
#include <string_view>

#include "base/bytes.h"

namespace scifuzz {

// Replaces control characters with \xNN, so that text from a file cannot drive a terminal or forge
// a line. Accented letters stay.
std::string printable(std::string_view text);

// Sixteen hex digits that stay the same in every release, since stored names are made of them.
std::string fingerprint(Bytes content);

// Integers as they are, and strings too.
template <typename Items>
std::string joined(const Items& items, std::string_view separator = ",") {
  std::string text;
  bool first = true;
  for (const auto& item : items) {
    if (!first) text += separator;
    first = false;
    if constexpr (requires { std::to_string(item); }) {
      text += std::to_string(item);
    } else {
      text += item;
    }
  }
  return text;
}

}  // namespace scifuzz
