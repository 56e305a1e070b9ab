#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.h"

namespace scifuzz::repro {

// Replaces control characters with \xNN, so that text from a file cannot drive a terminal or forge
// a line. Accented letters stay.
std::string printable(std::string_view text);

// The same for each line.
std::string printable_lines(std::string_view text);

// The same again, for HTML and XML, within quotes too.
std::string html_text(std::string_view text);

// One word that a shell takes literally.
std::string shell_word(std::string_view text);

// Without the line ends, LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);

std::string_view trim(std::string_view text);

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement);

// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

// Sixteen hex digits that stay the same in every release, since stored names are made of them.
std::string fingerprint(Bytes content);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace scifuzz::repro
