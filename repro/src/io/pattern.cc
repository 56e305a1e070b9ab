#include "io/pattern.h"

#include <regex>

namespace scifuzz::repro {

struct Pattern::Compiled : std::regex {
  using std::regex::regex;
};

Pattern::Pattern(const std::string& expression)
    : compiled_(std::make_shared<Compiled>(expression)) {}

bool Pattern::matches(const std::string& whole) const {
  return std::regex_match(whole, *compiled_);
}

std::optional<std::string> Pattern::find_in(const std::string& text) const {
  std::smatch match;
  if (!std::regex_search(text, match, *compiled_)) return {};
  return match.str(match.size() - 1);
}

}  // namespace scifuzz::repro
