#pragma once

#include <memory>
#include <optional>
#include <string>

namespace scifuzz::repro {

// A std::regex, which takes seconds to compile in each file that includes it.
class Pattern {
 public:
  explicit Pattern(const std::string& expression);

  [[nodiscard]] bool matches(const std::string& whole) const;
  // The text of its last group, or of the match where it has none.
  [[nodiscard]] std::optional<std::string> find_in(const std::string& text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace scifuzz::repro
