#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace scifuzz {

inline constexpr const char* wrong_value_marker = "scifuzz: wrong value: ";

// Ends the input as a wrong-value finding. `kind` becomes its signature, so it names the kind of
// read that differs and nothing of this input; `detail` may.
[[noreturn]] inline void report_wrong_value(const std::string& kind, const std::string& detail) {
  std::fprintf(stderr, "%s%s\n%s\n", wrong_value_marker, kind.c_str(), detail.c_str());
  std::abort();
}

}  // namespace scifuzz
