#pragma once

#include <set>
#include <sstream>
#include <string>

namespace scifuzz {

// A signature a line. Blank lines, and those that start with #, are left out.
inline std::set<std::string> parse_mute_list(std::string_view text) {
  std::set<std::string> signatures;
  std::istringstream lines{std::string(text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text)};
  for (std::string line; std::getline(lines >> std::ws, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (!line.starts_with('#')) signatures.insert(line);
  }
  return signatures;
}

}  // namespace scifuzz
