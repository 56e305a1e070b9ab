#include "formats/tokens.h"

#include <algorithm>
#include <charconv>

namespace scifuzz {

std::string_view name_among(std::span<const std::string_view> names, std::string_view name,
                            std::string_view otherwise) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? otherwise : *found;
}

void replace_token(Buffer& file, const Range& token, std::string_view text) {
  if (text.size() > token.size) {
    file.insert(file.begin() + static_cast<std::ptrdiff_t>(token.end()), text.size() - token.size,
                0);
  }
  const auto start = file.begin() + static_cast<std::ptrdiff_t>(token.offset);
  std::fill_n(start, token.size, ' ');
  std::copy(text.begin(), text.end(), start);
}

constexpr Sizes edge_numbers = [] {
  Sizes all{{0, 1, 2, unlimited - 1, unlimited}, 5};
  for (const int bits : {7, 8, 15, 16, 31, 32, 60, 61, 63}) {
    all.values[all.count++] = (1ULL << bits) - 1;
    all.values[all.count++] = 1ULL << bits;
  }
  return all;
}();

std::string other_number(std::string_view current, Random& random) {
  std::uint64_t value = 0;
  std::from_chars(current.data(), current.data() + current.size(), value);
  switch (random.below(4)) {
    case 0: value = edge_numbers.values[random.below(edge_numbers.count)] + random.below(2); break;
    case 1: value += random.below(5) - 2; break;
    default: value = random.below(7);
  }
  return (random.below(12) == 0 ? "-" : "") + std::to_string(value);
}

bool write_number(const FormatMap& /*map*/, Buffer& file, const Field& field, std::uint64_t value) {
  replace_token(file, field, std::to_string(value));
  return true;
}

}  // namespace scifuzz
