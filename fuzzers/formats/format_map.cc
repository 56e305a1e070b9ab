#include "formats/format_map.h"

#include <algorithm>

namespace scifuzz {
namespace {

std::span<std::uint8_t> part(Buffer& file, const Range& range) {
  return std::span{file}.subspan(range.offset, range.size);
}

}  // namespace

std::uint32_t Checksum::of(Bytes file) const {
  const Bytes bytes = file.subspan(covered.offset, covered.size);
  if (!covered.holds(field)) return compute(bytes);
  Buffer copy(bytes.begin(), bytes.end());
  std::fill_n(&copy[field.offset - covered.offset], field.size, 0);
  return compute(copy);
}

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
  return get(file, checksum.field) == checksum.of(file);
}

void FormatMap::repair(Buffer& file, const Checksum& checksum) const {
  set(file, checksum.field, 0);  // It may lie within what it covers.
  set(file, checksum.field, checksum.compute(part(file, checksum.covered)));
}

void FormatMap::repair_checksums(Buffer& file) const {
  for (const Checksum& checksum : checksums) repair(file, checksum);
}

void FormatMap::remove(Buffer& file, const Structure& structure) const {
  if (take_out != nullptr) return take_out(file, structure);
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

std::optional<Buffer> FormatMap::resized(Bytes file, const Range& whole, const Range& field,
                                         std::uint64_t value) const {
  constexpr std::uint64_t largest_part = mebibyte;
  const std::uint64_t old_value = get(file, field);
  Buffer bytes;
  std::uint64_t copied = whole.offset;
  const auto copy_up_to = [&](std::uint64_t end) {
    bytes.insert(bytes.end(), file.data() + copied, file.data() + end);
  };
  for (const Measure& measure : measures) {
    if (measure.field.offset != field.offset || measure.part.offset < copied) continue;
    const std::uint64_t size = saturating_multiply(value, measure.unit);
    if (!whole.holds(measure.part) || size > largest_part ||
        saturating_multiply(old_value, measure.unit) > measure.part.size)
      return {};
    copy_up_to(measure.part.offset);
    const Bytes old = file.subspan(measure.part.offset, old_value * measure.unit);
    const std::uint8_t fresh = measure.is_text ? 'n' : 0;
    for (std::uint64_t at = 0; at < size; ++at) {
      bytes.push_back(
          old.empty() ? fresh : old[std::min(at, old.size() - measure.unit + at % measure.unit)]);
    }
    bytes.resize(bytes.size() + (measure.alignment - size % measure.alignment) % measure.alignment);
    copied = measure.part.end();
  }
  if (copied == whole.offset || !whole.holds(field)) return {};
  copy_up_to(whole.end());
  set(bytes, {field.offset - whole.offset, field.size}, value);
  return bytes;
}

void FormatMap::relocate(Buffer& file, std::uint64_t offset, Bytes content) const {
  for (const Pointer& pointer : pointers) {
    if (pointer.target.offset != offset) continue;
    set(file, pointer.address, file.size() - base_address);
    set(file, pointer.length, content.size());
  }
  extend(file, content);
}

const Field* FormatMap::field_for(Role role, const Range& within) const {
  const auto found = std::find_if(fields.begin(), fields.end(), [&](const Field& field) {
    return field.role == role && within.holds(field);
  });
  return found == fields.end() ? nullptr : &*found;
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

bool FormatMap::is_filler(const Range& range) const {
  return std::any_of(fillers.begin(), fillers.end(),
                     [&](const Filler& filler) { return filler.holds(range); });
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
