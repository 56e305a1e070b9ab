// The datatype message.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

constexpr unsigned max_nesting = 64;

enum class Class {
  integer,
  floating,
  time,
  string,
  bitfield,
  opaque,
  compound,
  reference,
  enumeration,
  sequence,
  array,
  complex,
};

void bit_layout(Cursor& body, Class type_class, const Stated& element_size) {
  MapDraft& draft = body.draft();
  const Stated offset = type_class == Class::time ? Stated{} : body.stated("bit offset", number, 2);
  body.bounded("precision", size, 2, 1, unlimited);
  draft.require_within(offset, body.last(), element_size, 8);
  if (type_class != Class::floating) return;
  const Stated exponent = body.stated("exponent position", number, 1);
  draft.require_within(exponent, body.stated("exponent size", size, 1), element_size, 8);
  const Stated mantissa = body.stated("mantissa position", number, 1);
  draft.require_within(mantissa, body.stated("mantissa size", size, 1), element_size, 8);
  body.field("exponent bias", number, 4);
}

// Returns the member's offset.
Stated member_frame(Cursor& body, std::uint64_t format, std::uint64_t compound_size) {
  body.terminated_text("member name", format < 3 ? 8 : 1);
  const Stated offset =
      body.stated("member offset", number, format < 3 ? 4 : bytes_for(compound_size));
  if (format != 1) return offset;
  body.bounded("member rank", rank, 1, 0, 4);
  body.field("reserved", reserved, 11);
  for (int axis = 0; axis < 4; ++axis) body.field("member extent", size, 4);
  return offset;
}

std::vector<Stated> array_shape(Cursor& body, std::uint64_t format) {
  const std::uint64_t dimensions = body.bounded("array rank", rank, 1, 1, highest_rank);
  if (format < 3) body.field("reserved", reserved, 3);
  std::vector<Stated> extents;
  while (extents.size() < dimensions && body)
    extents.push_back(body.stated("array extent", size, 4));
  if (format < 3) body.field("permutation", reserved, 4 * dimensions);
  return extents;
}

}  // namespace

Stated Parser::datatype(Cursor& body, unsigned nesting) {
  if (nesting > max_nesting) body.stop();
  const std::uint64_t class_and_version = body.bounded("class and version", code, 1, 0x10, 0x5b);
  const auto type_class = static_cast<Class>(class_and_version & 15);
  const std::uint64_t format = class_and_version >> 4;
  const bool has_members = type_class == Class::compound || type_class == Class::enumeration;
  const std::uint64_t bits =
      has_members ? body.field("members", count, 2) : body.field("class bits", flags, 2);
  body.field("high class bits", flags, 1);
  body.bounded("element size", size, 4, 1, unlimited);
  const Stated element_size = body.last();
  if (!body) return {};

  switch (type_class) {
    case Class::integer:
    case Class::floating:
    case Class::time:
    case Class::bitfield: bit_layout(body, type_class, element_size); break;
    case Class::opaque: body.field("tag", text, bits & 0xff); break;
    case Class::compound:
      for (std::uint64_t member = 0; member < bits && body; ++member) {
        const Stated offset = member_frame(body, format, element_size.value);
        draft_.require_within(offset, datatype(body, nesting + 1), element_size);
      }
      break;
    case Class::enumeration: {
      const Stated value_size = datatype(body, nesting + 1);
      draft_.require_equal(element_size, value_size);
      for (std::uint64_t member = 0; member < bits && body; ++member) {
        body.terminated_text("member name", format < 3 ? 8 : 1);
      }
      body.field("member values", data, bits * value_size.value);
      break;
    }
    case Class::array: {
      std::vector<Stated> factors = array_shape(body, format);
      factors.push_back(datatype(body, nesting + 1));
      if (body && factors.size() <= highest_rank + 1) draft_.require_product(factors, element_size);
      break;
    }
    case Class::sequence:
      // A length, and the address and index of a heap object.
      draft_.require(element_size, 8 + offset_size_, 8 + offset_size_);
      datatype(body, nesting + 1);
      break;
    case Class::complex: {
      const Stated part_size = datatype(body, nesting + 1);
      if (!part_size) break;
      draft_.require(element_size, 2 * part_size.value, 2 * part_size.value);
      if (element_size.value != 2 * part_size.value)
        draft_.require(part_size, element_size.value / 2, element_size.value / 2);
      break;
    }
    default: break;
  }
  return element_size;
}

}  // namespace scifuzz::hdf5::map
