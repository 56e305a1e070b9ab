#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scifuzz::repro {

struct Difference {
  std::string kind;  // of any file, such as "a value differs"
  std::string group;
  std::string name;
  std::string index;  // of a value, such as "1,2"
  std::string expected;
  std::string found;

  [[nodiscard]] std::string place() const;
};

bool is_view(std::string_view text);

// The text of its ERROR line.
std::optional<std::string> error_in(std::string_view view);

// How a reader's view of one file differs from netCDF-C's: at most one difference for each line, in
// the order of `expected`. Line ends, the order of lines and the spelling of numbers do not count.
std::vector<Difference> compare_views(std::string_view expected, std::string_view found);

}  // namespace scifuzz::repro
