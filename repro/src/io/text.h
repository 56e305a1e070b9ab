#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace scifuzz::repro {

// printable() for each line.
std::string printable_lines(std::string_view text);

// Passes each byte that is no part of a UTF-8 character through `replacement`.
std::string replace_stray_bytes(std::string_view text, std::string (*replacement)(unsigned char));

// One word that a shell takes literally. It is printable, and UTF-8.
std::string shell_word(std::string_view text);

// Without the line ends, LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);

// Empty text has no fields.
std::vector<std::string> split(std::string_view text, char separator);

std::string_view trim(std::string_view text);

// The last one that is not blank, cut to a length that can be shown.
std::string_view last_line(std::string_view text);

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement);

// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace scifuzz::repro
