// The datatype message.
#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

constexpr std::uint64_t newest_version = 5;

bool overlap(const Stated& start, const Stated& bits, std::uint64_t other,
             std::uint64_t other_bits) {
  return start.value < other + other_bits && other < start.value + bits.value;
}

void float_fields(Cursor& body, const Stated& class_bits, const Stated& element_size) {
  MapDraft& draft = body.draft();
  const Rule& rule = "datatype.float"_rule;
  const Stated exponent = body.stated("exponent position", number, 1);
  body.bounded(rule, "exponent size", size, 1, 1, unlimited);
  const Stated exponent_size = body.last();
  const Stated mantissa = body.stated("mantissa position", number, 1);
  body.bounded(rule, "mantissa size", size, 1, 1, unlimited);
  const Stated mantissa_size = body.last();
  body.field("exponent bias", number, 4);
  const std::uint64_t sign = class_bits.value >> 8;
  const bool lies_within = draft.require_within(rule, exponent, exponent_size, element_size, 8) &&
                           draft.require_within(rule, mantissa, mantissa_size, element_size, 8);
  if (!body || !lies_within) return;
  if (!draft.require_that(rule,
                          !overlap(mantissa, mantissa_size, exponent.value, exponent_size.value),
                          exponent, "a place apart from the mantissa")) {
    for (const Stated& other : {exponent_size, mantissa, mantissa_size}) draft.blame_too(other);
    return;
  }
  draft.require_that(rule,
                     sign < 8 * element_size.value && !overlap(exponent, exponent_size, sign, 1) &&
                         !overlap(mantissa, mantissa_size, sign, 1),
                     class_bits, "a sign in a place of its own");
}

void bit_layout(Cursor& body, Type& type, const Stated& class_bits) {
  const Stated offset = type.kind == Class::time ? Stated{} : body.stated("bit offset", number, 2);
  body.bounded("datatype.precision"_rule, "precision", size, 2, 1, unlimited);
  type.precision = body.last();
  body.draft().require_within("datatype.precision"_rule, offset, type.precision, type.size, 8);
  if (type.kind == Class::floating) float_fields(body, class_bits, type.size);
}

bool has_defined_properties(Class kind, std::uint64_t bits) {
  constexpr std::uint64_t last_padding = 2;
  switch (kind) {
    case Class::floating: return (bits & 0x30) != 0x30 && (bits & 0x41) != 0x40;
    case Class::string: return (bits & 15) <= last_padding && (bits >> 4 & 15) <= 1;
    case Class::sequence:
      return (bits & 15) == 0 ||
             ((bits & 15) == 1 && (bits >> 4 & 15) <= last_padding && (bits >> 8 & 15) <= 1);
    case Class::reference: return (bits & 15) <= 4;
    default: return true;
  }
}

std::vector<Stated> array_shape(Cursor& body, std::uint64_t format) {
  static constexpr Sizes ranks = around({4, highest_rank});
  const std::uint64_t axes =
      body.bounded("array.shape"_rule, "array rank", rank, 1, 1, highest_rank);
  body.tag(Part::array_rank, &ranks);
  if (format < 3) body.field("reserved", reserved, 3);
  std::vector<Stated> extents;
  while (extents.size() < axes && body) {
    body.bounded("array.shape"_rule, "array extent", size, 4, 1, unlimited);
    extents.push_back(body.last());
  }
  if (format < 3) body.field("permutation", reserved, 4 * axes);
  return extents;
}

// In version 1 a member may be an array by itself. Returns how many elements it has.
std::uint64_t old_member_shape(Cursor& body) {
  const std::uint64_t axes = body.bounded("array.shape"_rule, "member rank", rank, 1, 0, 4);
  body.field("reserved", reserved, 11);
  std::uint64_t elements = 1;
  for (std::uint64_t axis = 0; axis < 4; ++axis) {
    const std::uint64_t extent =
        body.bounded("array.shape"_rule, "member extent", size, 4, axis < axes ? 1 : 0, unlimited);
    if (axis < axes) elements = saturating_multiply(elements, extent);
  }
  return elements;
}

void inherit(Type& type, const Type& part) {
  type.holds_heap_ids = type.holds_heap_ids || part.holds_heap_ids;
  type.holds_references = type.holds_references || part.holds_references;
}

}  // namespace

const Type* Parser::datatype(Cursor& body, unsigned nesting) {
  static constexpr Sizes element_sizes = around({2, 8, 16, 256});
  if (nesting > deepest_nesting) {
    draft_.leave_unchecked("it has a type that is nested more than 64 levels deep");
    body.stop();
  }
  const std::uint64_t errors = draft_.errors();
  Type type;
  body.field("class and version", code, 1);
  type.class_field = body.tag(Part::type_version);
  type.kind = static_cast<Class>(type.class_field.value & 15);
  const std::uint64_t format = type.class_field.value >> 4;
  const std::uint64_t oldest = type.kind == Class::complex ? newest_version : 1;
  stop_unless(draft_.require_that(
                  "datatype.class"_rule,
                  type.kind <= Class::complex && format >= oldest && format <= newest_version,
                  type.class_field, "a class of 0 to 11, in a version of 1 to 5"),
              body);
  const bool has_members = type.kind == Class::compound || type.kind == Class::enumeration;
  const Stated bits =
      has_members ? body.stated("members", count, 2) : body.stated("class bits", flags, 2);
  type.bits = bits.value;
  draft_.require_that("datatype.properties"_rule, has_defined_properties(type.kind, type.bits),
                      bits, "only defined properties");
  body.field("high class bits", flags, 1);
  body.bounded("datatype.size"_rule, "element size", size, 4, 1, unlimited);
  // The size of a type within another is part of that one's layout.
  type.size = nesting == 0 ? body.tag(Part::element_size, &element_sizes) : body.last();
  if (!body) return nullptr;

  std::vector<Stated> factors;
  if (type.kind == Class::array) factors = array_shape(body, format);
  if (type.kind >= Class::enumeration && type.kind <= Class::complex) {
    type.base = datatype(body, nesting + 1);
    if (type.base == nullptr) return nullptr;
    inherit(type, *type.base);
  }
  switch (type.kind) {
    case Class::integer:
    case Class::floating:
    case Class::time:
    case Class::bitfield: bit_layout(body, type, bits); break;
    case Class::opaque:
      draft_.require_that("datatype.tag"_rule, type.bits % 8 == 0, bits, "a multiple of 8");
      body.field("tag", text, type.bits & 0xff);
      break;
    case Class::compound:
      draft_.require("compound.members"_rule, bits, 1, unlimited);
      compound_members(body, type, format, nesting);
      break;
    case Class::enumeration: enum_members(body, type, format); break;
    case Class::array:
      factors.push_back(type.base->size);
      if (draft_.errors() == errors && factors.size() <= highest_rank + 1)
        draft_.require_product("array.size"_rule, factors, type.size);
      break;
    case Class::sequence:
    case Class::reference: check_pointer(type); break;
    case Class::complex:
      if (!draft_.require("complex.parts"_rule, type.size, 2 * type.base->size.value))
        draft_.blame_too(type.base->size, type.size.value / 2, type.size.value / 2);
      draft_.require_that("complex.parts"_rule, type.base->kind == Class::floating,
                          type.base->class_field, "a float's");
      break;
    default: break;
  }
  type.is_sound = draft_.errors() == errors;
  return body ? &types_.emplace_back(std::move(type)) : nullptr;
}

void Parser::check_pointer(Type& type) {
  const Rule& rule = "datatype.pointer"_rule;
  const std::uint64_t heap_id_size = offset_size_ + 4;
  if (type.kind == Class::sequence) {
    type.holds_heap_ids = true;
    draft_.require(rule, type.size, 4 + heap_id_size);
    if (type.is_text()) draft_.require(rule, type.base->size, 1);
    return;
  }
  // A reference keeps the size that it has in memory, whatever the file's addresses are like.
  const std::uint64_t kind = type.bits & 15;
  if (kind == 0) {
    type.holds_references = true;
    draft_.require(rule, type.size, offset_size_, 8);
  } else if (kind == 1) {
    type.holds_heap_ids = true;
    draft_.require(rule, type.size, heap_id_size, 12);
  } else {
    type.holds_heap_ids = true;
    draft_.require(rule, type.size, 6 + heap_id_size, unlimited);
  }
}

void Parser::compound_members(Cursor& body, Type& type, std::uint64_t format, unsigned nesting) {
  std::vector<Stated> names;
  std::vector<std::pair<Stated, Stated>> places;  // offset and size
  for (std::uint64_t index = 0; index < type.bits && body; ++index) {
    const Stated name = body.terminated_text("member name", format < 3 ? 8 : 1);
    const Stated offset =
        body.stated("member offset", number, format < 3 ? 4 : bytes_for(type.size.value));
    const std::uint64_t elements = format == 1 ? old_member_shape(body) : 1;
    const Type* member = datatype(body, nesting + 1);
    if (member == nullptr || !draft_.checks_rules()) continue;
    note_name(name);
    names.push_back(name);
    Stated bytes = member->size;
    bytes.value = saturating_multiply(bytes.value, elements);
    if (draft_.require_within("compound.within"_rule, offset, bytes, type.size))
      places.emplace_back(offset, bytes);
    type.members.push_back({offset.value, member});
    inherit(type, *member);
  }
  draft_.require_distinct("member.unique"_rule, std::move(names));
  std::stable_sort(places.begin(), places.end(), [](const auto& one, const auto& other) {
    return one.first.value < other.first.value;
  });
  for (std::size_t index = 1; index < places.size(); ++index) {
    const auto& [offset, bytes] = places[index - 1];
    const Stated& next = places[index].first;
    if (draft_.require("compound.overlap"_rule, next, offset.value + bytes.value, unlimited))
      continue;
    draft_.blame_too(offset);
    draft_.blame_too(bytes, 1, next.value - offset.value);
  }
}

void Parser::enum_members(Cursor& body, Type& type, std::uint64_t format) {
  const Type& base = *type.base;
  draft_.require_that("enum.base"_rule, base.kind == Class::integer, base.class_field,
                      "an integer's");
  draft_.require_equal("enum.base"_rule, type.size, base.size);
  std::vector<Stated> names;
  for (std::uint64_t index = 0; index < type.bits && body; ++index) {
    note_name(names.emplace_back(body.terminated_text("member name", format < 3 ? 8 : 1)));
  }
  Stated value = body.stated("member values", data, type.bits * base.size.value);
  if (!value || !draft_.checks_rules()) return;
  draft_.require_distinct("member.unique"_rule, std::move(names));
  std::vector<Stated> values;
  for (value.size = base.size.value; values.size() < type.bits; value.offset += value.size)
    values.push_back(value);
  draft_.require_distinct("member.unique"_rule, std::move(values));
}

}  // namespace scifuzz::hdf5::map
