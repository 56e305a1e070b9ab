#include "formats/hdf5/bodies.h"

#include <algorithm>

#include "base/little_endian.h"
#include "formats/format_map.h"

namespace scifuzz::hdf5::map {
namespace {

const FormatMap little_endian;

constexpr std::uint64_t largest_message = 0xffff;

}  // namespace

Buffer repeated(Bytes bytes, std::uint64_t size) {
  Buffer result(size);
  for (std::uint64_t at = 0; at < size && !bytes.empty(); ++at)
    result[at] = bytes[at % bytes.size()];
  return result;
}

std::uint64_t element_size_in(Bytes datatype) {
  return datatype.size() < 8 ? 0 : little_endian.get(datatype, {4, 4});
}

std::optional<Dataspace> Dataspace::from(Bytes body) {
  constexpr std::uint8_t null_class = 2;
  if (body.size() < 4 || body[0] < 1 || body[0] > 2 || (body[0] == 2 && body[3] == null_class))
    return {};
  const bool has_limits = (body[2] & 1) != 0;
  std::uint64_t at = body[0] == 1 ? 8 : 4;
  if (body.size() < at + std::uint64_t{body[1]} * (has_limits ? 16 : 8)) return {};
  const auto next_list = [&] {
    std::vector<std::uint64_t> list;
    for (; list.size() < body[1]; at += 8) list.push_back(little_endian.get(body, {at, 8}));
    return list;
  };
  Dataspace space{body[0], next_list(), {}};
  if (has_limits) space.limits = next_list();
  return space;
}

Buffer Dataspace::encode() const {
  Buffer body(version == 1 ? 8 : 4);
  body[0] = version;
  body[1] = static_cast<std::uint8_t>(extents.size());
  body[2] = limits ? 1 : 0;
  body[3] = version == 2 && !extents.empty() ? 1 : 0;
  for (const std::uint64_t extent : extents) append_value(body, extent);
  for (const std::uint64_t limit : limits.value_or(std::vector<std::uint64_t>{}))
    append_value(body, limit);
  return body;
}

void Dataspace::set_rank(std::uint64_t rank) {
  extents.resize(rank, 1);
  if (limits) limits->resize(rank, 1);
}

void Dataspace::set_extent(std::size_t axis, std::uint64_t extent) {
  if (limits && ((*limits)[axis] == extents[axis] || (*limits)[axis] < extent))
    (*limits)[axis] = extent;
  extents[axis] = extent;
}

std::optional<Attribute> Attribute::from(Bytes body) {
  if (body.size() < 9) return {};
  Attribute attribute;
  attribute.head = repeated(body, body[0] >= 3 ? 9 : 8);
  std::uint64_t at = attribute.head.size();
  std::uint64_t size_offset = 2;
  for (Buffer* part : {&attribute.name, &attribute.datatype, &attribute.dataspace}) {
    const std::uint64_t size = little_endian.get(body, {size_offset, 2});
    if (at + size > body.size()) return {};
    *part = repeated(body.subspan(at), size);
    at += attribute.padded(*part);
    size_offset += 2;
  }
  if (at < body.size()) append(attribute.values, body.subspan(at));
  return attribute;
}

std::optional<Buffer> Attribute::encode() const {
  Buffer body = head;
  std::uint64_t size_offset = 2;
  for (const Buffer* part : {&name, &datatype, &dataspace}) {
    little_endian.set(body, {size_offset, 2}, part->size());
    append(body, *part);
    body.resize(body.size() + padded(*part) - part->size());
    size_offset += 2;
  }
  const bool shares_a_part = head[0] > 1 && (head[1] & 3) != 0;
  const std::optional<Dataspace> space = shares_a_part ? std::nullopt : Dataspace::from(dataspace);
  const std::uint64_t size =
      space ? saturating_multiply(element_count(space->extents), element_size_in(datatype))
            : values.size();
  if (saturating_add(body.size(), size) > largest_message) return {};
  append(body, repeated(values, size));
  return body;
}

}  // namespace scifuzz::hdf5::map
