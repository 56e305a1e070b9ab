#pragma once

#include <functional>

#include "formats/format_map.h"

namespace scifuzz::matrix_market {

// The roles of fields.
enum class Token { format = 1, field, symmetry, type, count, value };

// In any letter case, and after any blanks.
bool has_banner(Bytes file);

// A structure for each line, and a field for each token with the blanks after it.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

// The subject of a breach is the number of its entry, from 0.
struct Checked {
  FormatMap map;
  std::uint64_t entries = 0;
  std::uint64_t expected_entries = 0;
};
Checked check_file(Bytes file, const std::function<void()>& on_progress);

}  // namespace scifuzz::matrix_market
