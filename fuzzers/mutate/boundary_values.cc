#include "mutate/boundary_values.h"

#include <algorithm>

namespace scifuzz {

std::vector<std::uint64_t> boundary_values(const FormatMap& map, Bytes file, const Field& field) {
  const std::uint64_t current = map.get(file, field);
  const std::uint64_t bits = 8 * field.size;
  const std::uint64_t all_set = unlimited >> (64 - bits);
  const std::uint64_t sign = all_set / 2 + 1;
  std::vector<std::uint64_t> values{0, current - 1, current + 1, all_set};
  const auto add = [&](std::initializer_list<std::uint64_t> more) {
    values.insert(values.end(), more);
  };
  switch (field.kind) {
    case FieldKind::flags:
      values = {0, all_set};
      for (std::uint64_t bit = 0; bit < std::min<std::uint64_t>(bits, 16); ++bit)
        add({current ^ (1ULL << bit)});
      break;
    case FieldKind::rank: add({1, 32, 33, 1025}); break;  // Around HDF5's limit and netCDF's.
    case FieldKind::count:
    case FieldKind::size:
      // The last two wrap around when they are narrowed, or multiplied by an element's size.
      add({1, 2 * current, file.size(), sign - 1, sign, current + (1ULL << 32),
           current + sign / 4});
      break;
    case FieldKind::address:
      add({map.structures[field.structure].offset - map.base_address,
           file.size() - map.base_address - 1, file.size() - map.base_address, sign - 1});
      break;
    case FieldKind::number: add({sign - 1, sign}); break;
    default: break;
  }
  for (std::uint64_t& value : values) value &= all_set;
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  std::erase(values, current);
  return values;
}

}  // namespace scifuzz
