#include "formats/netcdf3/resize.h"

#include <algorithm>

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

}  // namespace

bool resize_entry(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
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
