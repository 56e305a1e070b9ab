#include "formats/hdf4/resize.h"

#include <algorithm>

#include "base/little_endian.h"

namespace scifuzz::hdf4 {
namespace {

constexpr std::uint64_t largest_count = 4096;

using Limits = std::initializer_list<std::uint16_t>;

std::string_view structure_of(const FormatMap& map, const Field& field) {
  return map.structures[field.structure].name;
}

// The lists that follow a field and are as long as it says: their entries' sizes.
std::vector<std::uint64_t> lists_after(const FormatMap& map, const Field& field) {
  if (field.name.ends_with("name length") || field.name == "class length") return {1};
  if (field.name == "members") return {2, 2};
  if (field.name == "rank" && structure_of(map, field) == "dataset's dimensions") return {4, 4};
  return {};
}

bool measures_a_record(const FormatMap& map, const Field& field) {
  return field.name == "length" && structure_of(map, field) == "data descriptor";
}

// The last entry is repeated.
void append_list(Buffer& record, Bytes old, std::uint64_t width, std::uint64_t count) {
  for (std::uint64_t at = 0; at < count * width; ++at)
    record.push_back(old.empty() ? 1 : old[std::min(at, old.size() - width + at % width)]);
}

void move_to_the_end(const FormatMap& map, Buffer& file, std::uint64_t old_offset, Bytes record) {
  for (const Field& field : map.fields) {
    if (field.kind != FieldKind::address || field.name != "offset" ||
        field.end() + 4 > file.size() || map.get(file, field) != old_offset)
      continue;
    map.set(file, field, file.size());
    map.set(file, {field.end(), 4}, record.size());
  }
  append(file, record);
}

}  // namespace

std::vector<std::uint64_t> record_sizes(const FormatMap& map, const Field& field) {
  if (measures_a_record(map, field)) return with_neighbours(Limits{1, 1024});
  if (lists_after(map, field).empty()) return {};
  return with_neighbours(field.name.ends_with("length")
                             ? std::vector<std::uint16_t>{1, 64, 128, 256}
                             : std::vector<std::uint16_t>{1, 32, 64});
}

bool resize_record(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
  if (value > largest_count) return false;
  const std::uint64_t old_value = map.get(file, field);
  Buffer record;
  if (measures_a_record(map, field)) {
    const std::uint64_t offset = map.get(file, {field.offset - 4, 4});
    if (offset + old_value > file.size()) return false;
    append_list(record, Bytes{file}.subspan(offset, old_value), 1, value);
    move_to_the_end(map, file, offset, record);
    return true;
  }
  const std::vector<std::uint64_t> lists = lists_after(map, field);
  const Structure& whole = map.structures[field.structure];
  if (lists.empty()) return false;
  append(record, Bytes{file}.subspan(whole.offset, field.end() - whole.offset));
  map.set(record, {field.offset - whole.offset, field.size}, value);
  Bytes rest = Bytes{file}.subspan(field.end(), whole.end() - field.end());
  for (const std::uint64_t width : lists) {
    if (old_value * width > rest.size()) return false;
    append_list(record, rest.first(old_value * width), width, value);
    rest = rest.subspan(old_value * width);
  }
  append(record, rest);
  move_to_the_end(map, file, whole.offset, record);
  return true;
}

}  // namespace scifuzz::hdf4
