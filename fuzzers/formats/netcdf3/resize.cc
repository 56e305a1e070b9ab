#include "formats/netcdf3/resize.h"

#include "formats/netcdf3/layout.h"
#include "formats/netcdf3/sizes.h"

namespace scifuzz::netcdf {
namespace {

// The attribute keeps its length, and so gets more bytes or fewer.
std::optional<Buffer> retyped(const FormatMap& map, Bytes file, const Field& type,
                              std::uint64_t value) {
  const Structure& attribute = map.structures[type.structure];
  const Field* length = map.field_for(Classic::attribute_length, attribute);
  const std::uint64_t size = length == nullptr
                                 ? unlimited
                                 : saturating_multiply(map.get(file, *length), value_size(value));
  if (size > mebibyte) return {};
  Buffer bytes(file.data() + attribute.offset, file.data() + attribute.end());
  bytes.resize(length->end() - attribute.offset + size);
  bytes.resize(padded(bytes.size()));
  map.set(bytes, {type.offset - attribute.offset, type.size}, value);
  return bytes;
}

}  // namespace

bool resize_entry(const FormatMap& map, Buffer& file, const Field& field, std::uint64_t value) {
  const Buffer before = file;
  if (field.role == Classic::shape || field.role == Classic::records) {
    map.set(file, field, value);
    lay_out_values(file, before);
    return true;
  }
  const Structure& entry = map.structures[field.structure];
  const std::optional<Buffer> content = field.role == Classic::attribute_type
                                            ? retyped(map, file, field, value)
                                            : map.resized(file, entry, field, value);
  if (!content) return false;
  const auto start = file.begin() + static_cast<std::ptrdiff_t>(entry.offset);
  file.insert(file.erase(start, start + static_cast<std::ptrdiff_t>(entry.size)), content->begin(),
              content->end());
  if (field.role == Classic::rank) {
    lay_out_values(file, before);
    return true;
  }
  for (const ClassicHeader::Variable& variable : header_of(file).variables)
    map.set(file, variable.begin, variable.begin.value + content->size() - entry.size);
  return true;
}

}  // namespace scifuzz::netcdf
