#include "formats/format_map.h"

#include <algorithm>

namespace scifuzz {
namespace {

std::span<std::uint8_t> part(Buffer& file, const Range& range) {
  return std::span{file}.subspan(range.offset, range.size);
}

std::uint32_t expected_value(Bytes file, const Checksum& checksum) {
  const Bytes covered = file.subspan(checksum.covered.offset, checksum.covered.size);
  if (checksum.field.offset >= checksum.covered.end()) return checksum.compute(covered);
  Buffer copy(covered.begin(), covered.end());
  const auto field =
      part(copy, {checksum.field.offset - checksum.covered.offset, checksum.field.size});
  std::fill(field.begin(), field.end(), 0);
  return checksum.compute(copy);
}

}  // namespace

std::uint64_t FormatMap::get(Bytes file, const Range& integer) const {
  std::uint64_t value = 0;
  for (std::uint64_t byte = 0; byte < std::min<std::uint64_t>(integer.size, 8); ++byte) {
    const std::uint64_t at = big_endian ? integer.end() - 1 - byte : integer.offset + byte;
    value |= std::uint64_t{file[at]} << (8 * byte);
  }
  return value;
}

void FormatMap::set(Buffer& file, const Range& integer, std::uint64_t value) const {
  for (std::uint64_t byte = 0; byte < integer.size; ++byte, value >>= 8) {
    file[big_endian ? integer.end() - 1 - byte : integer.offset + byte] =
        static_cast<std::uint8_t>(value);
  }
}

bool FormatMap::is_right(Bytes file, const Checksum& checksum) const {
  return get(file, checksum.field) == expected_value(file, checksum);
}

void FormatMap::repair(Buffer& file, const Checksum& checksum) const {
  set(file, checksum.field, 0);  // It may lie within what it covers.
  set(file, checksum.field, checksum.compute(part(file, checksum.covered)));
}

void FormatMap::repair_checksums(Buffer& file) const {
  for (const Checksum& checksum : checksums) repair(file, checksum);
}

void FormatMap::remove(Buffer& file, const Structure& structure) const {
  const Removal& removal = structure.removal.value();
  for (const Range& range : removal.cleared) std::fill_n(part(file, range).begin(), range.size, 0);
  if (removal.list_end < structure.end()) return;
  const auto list = part(file, {structure.offset, removal.list_end - structure.offset});
  const auto gap = static_cast<std::ptrdiff_t>(structure.size);
  std::fill(std::copy(list.begin() + gap, list.end(), list.begin()), list.end(), 0);
  for (const Range& count : removal.counts) set(file, count, get(file, count) - 1);
}

void FormatMap::truncate(Buffer& file, std::uint64_t size) const {
  if (end_of_file) set(file, *end_of_file, size - end_of_file_bias);
  file.resize(size);
}

void FormatMap::extend(Buffer& file, Bytes more) const {
  file.insert(file.end(), more.begin(), more.end());
  truncate(file, file.size());
}

void FormatMap::cut_out(Buffer& file, const Range& gap) const {
  for (const Field& field : fields) {
    if (field.kind != FieldKind::address) continue;
    const std::uint64_t at = saturating_add(get(file, field), base_address);
    if (at >= gap.end() && at <= file.size()) set(file, field, get(file, field) - gap.size);
  }
  for (const Filler& filler : fillers) {
    if (filler.offset <= gap.offset && gap.end() <= filler.end())
      set(file, filler.container_size, get(file, filler.container_size) - gap.size);
  }
  if (end_of_file) set(file, *end_of_file, get(file, *end_of_file) - gap.size);
  const auto start = file.begin() + static_cast<std::ptrdiff_t>(gap.offset);
  file.erase(start, start + static_cast<std::ptrdiff_t>(gap.size));
}

std::vector<std::uint64_t> with_neighbours(std::span<const std::uint16_t> limits) {
  std::vector<std::uint64_t> sizes;
  for (const std::uint64_t limit : limits) {
    if (limit != 0) sizes.insert(sizes.end(), {limit - 1, limit, limit + 1});
  }
  return sizes;
}

const Field* FormatMap::field_at(std::uint64_t offset) const {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const Field& field) { return field.offset == offset; });
  return found == fields.end() ? nullptr : &*found;
}

const Breach* FormatMap::breach_at(std::uint64_t offset) const {
  const auto found = std::find_if(breaches.begin(), breaches.end(),
                                  [&](const Breach& one) { return one.field.offset == offset; });
  return found == breaches.end() ? nullptr : &*found;
}

std::vector<Range> FormatMap::opaque_ranges(std::uint64_t file_size) const {
  std::vector<Range> covered(fields.begin(), fields.end());
  covered.push_back({file_size, 0});
  std::sort(covered.begin(), covered.end(),
            [](const Range& a, const Range& b) { return a.offset < b.offset; });
  std::vector<Range> gaps;
  std::uint64_t position = 0;
  for (const Range& range : covered) {
    if (range.offset > position) gaps.push_back({position, range.offset - position});
    position = std::max(position, range.end());
  }
  return gaps;
}

}  // namespace scifuzz
