#pragma once

#include <optional>
#include <string>

namespace scifuzz::faults {

struct Loss {
  std::string kind;  // starts the signature
  std::string detail;
};

// How a summary differs from the expected one, in words that follow "and". Without one, the
// library has reported an error.
std::string difference(const std::string& expected, const std::optional<std::string>& found);

}  // namespace scifuzz::faults
