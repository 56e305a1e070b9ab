#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scifuzz::repro {

struct Exception {
  std::string type;
  std::string place;  // the innermost file and line, outside the language's own runtime

  [[nodiscard]] std::string signature() const { return "uncaught " + type + " at " + place; }
};

// From the stack trace that Python, Node, Java or Rust has printed. Of a chain, Python's last
// exception counts and the others' first: each is the one that nothing caught.
std::optional<Exception> find_exception(std::string_view errors);

}  // namespace scifuzz::repro
