#include "verdict/function_name.h"

#include "io/text.h"

namespace scifuzz::repro {
namespace {

std::string without_unnamed_namespaces(std::string_view demangled) {
  return replace_all(demangled, "(anonymous namespace)::", "");
}

}  // namespace

std::string plain_name(std::string_view demangled) {
  const std::string function = without_unnamed_namespaces(demangled);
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
  return name.empty() ? former_name(demangled) : name;
}

std::string former_name(std::string_view demangled) {
  const std::string function = without_unnamed_namespaces(demangled);
  return function.substr(0, function.find_first_of("(. "));
}

}  // namespace scifuzz::repro
