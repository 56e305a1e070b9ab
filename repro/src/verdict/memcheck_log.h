#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scifuzz::repro {

// The line that valgrind is told to print before an error.
inline constexpr std::string_view memcheck_marker = "memcheck-error";

// A part of a file in a process's memory.
struct Mapping {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint64_t base = 0;  // of the whole file
  std::string path;
};

// From the text of /proc/<pid>/maps.
std::vector<Mapping> parse_mappings(std::string_view maps);

struct MemcheckError {
  std::string report;  // empty where there is none
  bool is_leak = false;
};

// The first error in valgrind's log, laid out as a sanitizer's report and under the sanitizer's
// name for its kind. Its frames are then named, and its signature is made, as any other's.
MemcheckError first_memcheck_error(std::string_view log, const std::vector<Mapping>& mappings);

}  // namespace scifuzz::repro
