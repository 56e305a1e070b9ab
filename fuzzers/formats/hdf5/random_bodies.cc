#include "formats/hdf5/random_bodies.h"

#include <algorithm>

#include "base/little_endian.h"
#include "formats/hdf5/bodies.h"
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

// The version in the high four bits, and the class in the low ones.
enum Class : std::uint8_t {
  integer = 0x10,
  real = 0x11,
  string = 0x13,
  bitfield = 0x14,
  opaque = 0x15,
  compound = 0x36,
  reference = 0x17,
  enumeration = 0x38,
  variable_length = 0x19,
  array = 0x3a,
};

constexpr std::uint64_t signed_bit = 8;
constexpr std::uint64_t heap_id_size = 16;

Buffer head(Class type_class, std::uint64_t bits, std::uint64_t bytes) {
  Buffer body;
  append_value(body, static_cast<std::uint32_t>(type_class | bits << 8));
  append_value(body, static_cast<std::uint32_t>(bytes));
  return body;
}

Buffer bit_range(Class type_class, std::uint64_t bits, std::uint64_t bytes, std::uint64_t offset,
                 std::uint64_t precision) {
  Buffer body = head(type_class, bits, bytes);
  append_value(body, static_cast<std::uint16_t>(offset));
  append_value(body, static_cast<std::uint16_t>(precision));
  return body;
}

Buffer random_integer(Class type_class, Random& random) {
  const bool is_odd = random.below(4) == 0;
  const std::uint64_t bytes = is_odd ? 1 + random.below(16) : 1ULL << random.below(4);
  const std::uint64_t precision = is_odd ? 1 + random.below(8 * bytes) : 8 * bytes;
  const std::uint64_t sign = type_class == integer ? random.below(2) * signed_bit : 0;
  const std::uint64_t order_and_padding = is_odd ? random.below(8) : random.below(4) / 3;
  return bit_range(type_class, sign | order_and_padding, bytes,
                   random.below(8 * bytes - precision + 1), precision);
}

Buffer random_real(Random& random) {
  struct Layout {
    std::uint8_t bytes, precision, exponent;
    bool implies_first_bit;
  };
  static const std::vector<Layout> layouts{{4, 32, 8, true},    {8, 64, 11, true},
                                           {2, 16, 5, true},    {1, 8, 4, true},
                                           {16, 80, 15, false}, {16, 128, 15, true}};
  const Layout& layout = random.below(2) == 0 ? layouts[random.below(2)] : random.pick(layouts);
  const auto mantissa = static_cast<std::uint8_t>(layout.precision - 1 - layout.exponent);
  const std::uint64_t bits =
      random.below(4) / 3 | (layout.implies_first_bit ? 0x20U : 0U) | (layout.precision - 1U) << 8;
  Buffer body = bit_range(real, bits, layout.bytes, 0, layout.precision);
  body.insert(body.end(), {mantissa, layout.exponent, 0, mantissa});
  append_value(body, (1U << (layout.exponent - 1)) - 1);
  return body;
}

void append_name(Buffer& body, std::uint64_t index, Random& random) {
  const std::uint64_t length = random.below(16) == 0 ? 255 + random.below(3) : 1;
  body.resize(body.size() + length, static_cast<std::uint8_t>('a' + index));
  body.push_back(0);
}

Buffer random_enumeration(Random& random) {
  const std::uint64_t bytes = 1ULL << random.below(4);
  const std::uint64_t members = 1 + random.below(12);
  const std::uint64_t step = 1 + random.below(2) * 9;
  Buffer body = head(enumeration, members, bytes);
  append(body, integer_type(bytes));
  for (std::uint64_t member = 0; member < members; ++member) append_name(body, member, random);
  for (std::uint64_t member = 0; member < members; ++member) {
    body.resize(body.size() + bytes);
    body[body.size() - bytes] = static_cast<std::uint8_t>(member * step);
  }
  return body;
}

Buffer nested_type(Random& random, unsigned depth);

Buffer random_compound(Random& random, unsigned depth) {
  std::vector<std::pair<std::uint64_t, Buffer>> members(1 + random.below(4));
  std::uint64_t bytes = 0;
  for (auto& [offset, type] : members) {
    offset = bytes + random.below(4) / 3 * random.below(8);
    type = nested_type(random, depth);
    bytes = offset + element_size_in(type);
  }
  if (random.below(4) == 0) std::reverse(members.begin(), members.end());
  Buffer body = head(compound, members.size(), bytes);
  for (std::size_t member = 0; member < members.size(); ++member) {
    append_name(body, member, random);
    const Range offset{body.size(), bytes_for(bytes)};
    body.resize(offset.end());
    FormatMap{}.set(body, offset, members[member].first);
    append(body, members[member].second);
  }
  return body;
}

Buffer random_array(Random& random, unsigned depth) {
  const Buffer base = nested_type(random, depth);
  std::vector<std::uint64_t> extents(random.below(8) == 0 ? highest_rank : 1 + random.below(3), 1);
  extents.front() = 1 + random.below(3);
  extents.back() = 1 + random.below(3);
  Buffer body = head(array, 0, element_count(extents) * element_size_in(base));
  body.push_back(static_cast<std::uint8_t>(extents.size()));
  for (const std::uint64_t extent : extents) append_value(body, static_cast<std::uint32_t>(extent));
  append(body, base);
  return body;
}

Buffer nested_type(Random& random, unsigned depth) {
  switch (random.below(depth == 0 ? 11 : 15)) {
    case 0:
    case 1: return random_real(random);
    case 2: return head(string, random.below(3) | random.below(2) << 4, 1 + random.below(20));
    case 3: return random_integer(bitfield, random);
    case 4: return head(opaque, 0, 1 + random.below(20));
    case 5: return reference_type();
    case 6: return random_enumeration(random);
    case 7: {
      Buffer text = head(variable_length, 1 | random.below(2) << 8, heap_id_size);
      append(text, bit_range(integer, 0, 1, 0, 8));
      return text;
    }
    case 11:
    case 12: return random_compound(random, depth - 1);
    case 13: return random_array(random, depth - 1);
    case 14: return sequence_type(nested_type(random, depth - 1));
    default: return random_integer(integer, random);
  }
}

}  // namespace

Buffer integer_type(std::uint64_t size) {
  return bit_range(integer, signed_bit, size, 0, 8 * size);
}

Buffer text_type(std::uint64_t size) { return head(string, 0, size); }

Buffer reference_type() { return head(reference, 0, 8); }

Buffer sequence_type(Bytes base) {
  Buffer body = head(variable_length, 0, heap_id_size);
  append(body, base);
  return body;
}

Buffer random_type(Random& random) { return nested_type(random, 2); }

Buffer space_of(std::vector<std::uint64_t> extents) {
  return Dataspace{2, std::move(extents), {}}.encode();
}

Buffer random_space(Random& random) {
  const std::uint64_t roll = random.below(16);
  if (roll < 2) return {2, 0, 0, 2};  // The null space.
  if (roll < 4) return space_of({});
  if (roll == 4) return space_of({1023 + random.below(3)});
  Dataspace space{2, std::vector<std::uint64_t>(roll < 11 ? 1 : roll - 9), {}};
  for (std::uint64_t& extent : space.extents)
    extent = random.below(8) == 0 ? 0 : 1 + random.below(4);
  if (random.below(4) == 0) {
    space.limits = space.extents;
    (*space.limits)[random.below(space.extents.size())] = unlimited;
  }
  return space.encode();
}

bool holds_addresses(Bytes datatype) {
  // A match within a name or a number only costs the values.
  return std::any_of(datatype.begin(), datatype.end(), [](std::uint8_t byte) {
    return byte == variable_length || byte == reference;
  });
}

}  // namespace scifuzz::hdf5::map
