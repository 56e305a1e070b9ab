#pragma once

#include <algorithm>
#include <cstdint>

#include "base/bytes.h"
#include "protocol/status.h"

namespace scifuzz {

// What one input may still cost. A tiny valid file can declare terabytes, or a cycle.
struct Budget {
  std::uint64_t objects = unlimited;
  unsigned depth = 0;  // of groups
  std::uint64_t bytes = unlimited;
  std::uint64_t bytes_per_read = unlimited;

  bool is_out_of_time = false;  // whoever sets this says so

  bool take_object() {
    if (objects == 0 || is_out_of_time) return false;
    --objects;
    return true;
  }

  [[nodiscard]] std::uint64_t read_limit() const { return std::min(bytes, bytes_per_read); }

  // Pays for one read, or refuses it.
  bool take_read(std::uint64_t size) {
    if (size > read_limit()) return false;
    bytes -= size;
    return true;
  }
};

// Each says why, and returns `skipped`.
inline Visit too_many_objects(const Budget& budget) {
  return budget.is_out_of_time ? Visit::skipped
                               : skipped_because("objects beyond the limit on their number");
}
inline Visit too_many_values() { return skipped_because("values beyond the limit on their size"); }
inline Visit too_deep(const Budget& budget) {
  return skipped_because("what lies more than " + std::to_string(budget.depth) + " groups deep");
}

// Of a file's values, for a library's own programs, which print all that it declares.
inline constexpr std::uint64_t most_printed_bytes = 8 * kibibyte;

inline constexpr Budget fuzzing_budget{
    .objects = 2000, .depth = 32, .bytes = 2 * mebibyte, .bytes_per_read = 128 * kibibyte};

}  // namespace scifuzz
