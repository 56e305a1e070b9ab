#include "verdict/function_name.h"

#include "io/text.h"

namespace scifuzz::repro {

std::string plain_name(std::string_view demangled) {
  const std::string function = replace_all(demangled, "(anonymous namespace)::", "");
  std::string name;
  int depth = 0;
  for (std::size_t at = 0; at < function.size(); ++at) {
    const char character = function[at];
    if (depth > 0) {
      const bool is_arrow = character == '>' && function[at - 1] == '-';
      if (character == '<' || character == '(') ++depth;
      if ((character == '>' && !is_arrow) || character == ')') --depth;
    } else if (name == "operator" || name.ends_with("::operator")) {
      // Its symbol may be a bracket.
      return name + function.substr(at, function.find_first_of("( ", at) - at);
    } else if (character == '<' || (character == '(' && (name.empty() || name == "decltype"))) {
      depth = 1;
    } else if (character == '(' || character == '.') {
      break;
    } else if (character == ' ') {
      if (function[at + 1] != '(') name.clear();  // That was the return type.
    } else {
      name += character;
    }
  }
  return name.empty() ? function.substr(0, function.find_first_of("(. ")) : name;
}

}  // namespace scifuzz::repro
