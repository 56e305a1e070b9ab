#include "formats/netcdf3/resize.h"

#include <algorithm>

#include "formats/netcdf3/layout.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

constexpr std::uint64_t largest_part = mebibyte;

// Puts `content` in the place of `old`, and has the variables say where their values now begin.
void replace(const FormatMap& map, Buffer& file, const Range& old, const Buffer& content) {
  for (const Field& field : map.fields) {
    if (field.name == "begin")
      map.set(file, field, map.get(file, field) + content.size() - old.size);
  }
  const auto start = file.begin() + static_cast<std::ptrdiff_t>(old.offset);
  file.insert(file.erase(start, start + static_cast<std::ptrdiff_t>(old.size)), content.begin(),
              content.end());
}

// A variable's last dimension is repeated, or else it gets the first of the file.
bool resize_rank(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t rank) {
  const Range old{field.end(), saturating_multiply(map.get(file, field), field.size)};
  if (rank > largest_part / 8 || saturating_add(old.offset, old.size) > file.size()) return false;
  const Buffer before = file;
  Buffer ids(rank * field.size);
  for (std::uint64_t at = 0; at < ids.size() && old.size != 0; ++at)
    ids[at] = before[old.offset + std::min(at, old.size - field.size + at % field.size)];
  map.set(file, field, rank);
  const auto start = file.begin() + static_cast<std::ptrdiff_t>(old.offset);
  file.insert(file.erase(start, start + static_cast<std::ptrdiff_t>(old.size)), ids.begin(),
              ids.end());
  lay_out_values(file, before);
  return true;
}

bool shapes_the_values(const FormatMap& map, const Field& field) {
  const std::string_view structure = map.structures[field.structure].name;
  return field.name == "records" || (structure == "dimension" && field.name == "length") ||
         (structure == "variable" && (field.name == "type" || field.name == "dimension id"));
}

}  // namespace

std::vector<std::uint64_t> entry_sizes(const FormatMap& map, const Field& field) {
  using Limits = std::initializer_list<std::uint16_t>;
  if (field.name == "name length") return with_neighbours(Limits{1, 256, 1024});
  if (field.name == "rank") return with_neighbours(Limits{1, 4, 32, 1024});
  if (field.name == "type") return with_neighbours(Limits{2, 5, 8, 11});
  if (field.name == "dimension id") return with_neighbours(Limits{1});
  // The library reads in blocks of 8 KiB.
  const bool is_length = field.name == "length" || shapes_the_values(map, field);
  return is_length ? with_neighbours(Limits{1, 4, 1024, 8192}) : std::vector<std::uint64_t>{};
}

bool resize_entry(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
  if (field.name == "rank") return resize_rank(map, file, field, value);
  if (shapes_the_values(map, field)) {
    const Buffer before = file;
    map.set(file, field, value);
    lay_out_values(file, before);
    return true;
  }
  const bool of_name = field.name == "name length";
  Range part{field.end(), padded(map.get(file, field))};
  std::uint64_t bytes = value;
  if (!of_name) {
    const bool of_type = field.name == "type";
    const Field* other = map.field_at(of_type ? field.end() : field.offset - 4);
    if (map.structures[field.structure].name != "attribute" || other == nullptr) return false;
    const auto size_with = [&](std::uint64_t own) {
      return of_type ? saturating_multiply(value_size(own), map.get(file, *other))
                     : saturating_multiply(own, value_size(map.get(file, *other)));
    };
    part = {std::max(field.end(), other->end()), padded(size_with(map.get(file, field)))};
    bytes = size_with(value);
  }
  if (bytes > largest_part || saturating_add(part.offset, part.size) > file.size()) return false;

  Buffer content(padded(bytes));
  std::copy_n(file.begin() + static_cast<std::ptrdiff_t>(part.offset), std::min(bytes, part.size),
              content.begin());
  if (of_name) std::replace(content.data(), content.data() + bytes, 0, int{'n'});
  map.set(file, field, value);
  replace(map, file, part, content);
  return true;
}

}  // namespace scifuzz::netcdf
