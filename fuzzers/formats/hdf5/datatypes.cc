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

void bit_layout(Cursor& body, Class type_class) {
  if (type_class != Class::time) body.field("bit offset", number, 2);
  body.field("precision", size, 2);
  if (type_class != Class::floating) return;
  body.field("exponent position", number, 1);
  body.field("exponent size", size, 1);
  body.field("mantissa position", number, 1);
  body.field("mantissa size", size, 1);
  body.field("exponent bias", number, 4);
}

void member_frame(Cursor& body, std::uint64_t format, std::uint64_t compound_size) {
  body.terminated_text("member name", format < 3 ? 8 : 1);
  body.field("member offset", number, format < 3 ? 4 : bytes_for(compound_size));
  if (format != 1) return;
  body.field("member rank", rank, 1);
  body.field("reserved", reserved, 11);
  for (int axis = 0; axis < 4; ++axis) body.field("member extent", size, 4);
}

void array_shape(Cursor& body, std::uint64_t format) {
  const std::uint64_t dimensions = body.field("array rank", rank, 1);
  if (format < 3) body.field("reserved", reserved, 3);
  for (std::uint64_t axis = 0; axis < dimensions && body; ++axis)
    body.field("array extent", size, 4);
  if (format < 3) body.field("permutation", reserved, 4 * dimensions);
}

}  // namespace

std::uint64_t Parser::datatype(Cursor& body, unsigned nesting) {
  if (nesting > max_nesting) body.stop();
  const std::uint64_t class_and_version = body.field("class and version", code, 1);
  const auto type_class = static_cast<Class>(class_and_version & 15);
  const std::uint64_t format = class_and_version >> 4;
  const bool has_members = type_class == Class::compound || type_class == Class::enumeration;
  const std::uint64_t bits =
      has_members ? body.field("members", count, 2) : body.field("class bits", flags, 2);
  body.field("high class bits", flags, 1);
  const std::uint64_t element_size = body.field("element size", size, 4);
  if (!body) return 0;

  switch (type_class) {
    case Class::integer:
    case Class::floating:
    case Class::time:
    case Class::bitfield: bit_layout(body, type_class); break;
    case Class::opaque: body.field("tag", text, bits & 0xff); break;
    case Class::compound:
      for (std::uint64_t member = 0; member < bits && body; ++member) {
        member_frame(body, format, element_size);
        datatype(body, nesting + 1);
      }
      break;
    case Class::enumeration: {
      const std::uint64_t value_size = datatype(body, nesting + 1);
      for (std::uint64_t member = 0; member < bits && body; ++member) {
        body.terminated_text("member name", format < 3 ? 8 : 1);
      }
      body.field("member values", data, bits * value_size);
      break;
    }
    case Class::array: array_shape(body, format); [[fallthrough]];
    case Class::sequence:
    case Class::complex: datatype(body, nesting + 1); break;
    default: break;
  }
  return element_size;
}

}  // namespace scifuzz::hdf5::map
