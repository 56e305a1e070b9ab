#include "netcdf/roundtrip/rules.h"

#include <netcdf_meta.h>

#include <algorithm>
#include <cmath>

#include "oracle/numbers.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using values::Value;

struct Piece {
  std::string_view given;
  std::string_view normalized = given;
};

// None starts with a combining mark, so pieces can be normalized one by one.
constexpr std::array pieces{
    Piece{"x"},
    Piece{"7"},
    Piece{"_"},
    Piece{" "},
    Piece{"/"},
    Piece{"\t"},
    Piece{"\x7f"},
    Piece{"\xff"},
    Piece{".@+-"},
    Piece{"!\"#$%&"},
    Piece{"\\()*,"},
    Piece{":;<=>?"},
    Piece{"[]^`{|}~"},
    Piece{"\u00e9"},
    Piece{"\u6e29"},
    Piece{"\U0001f30a"},
    Piece{"e\u0301", "\u00e9"},
    Piece{"\u212b", "\u00c5"},
    Piece{"\u1112\u1161\u11ab", "\ud55c"},
    Piece{"\u0958", "\u0915\u093c"},
};

// CDL's keywords, and attributes that netCDF-4 keeps for itself.
constexpr std::array<std::string_view, 17> reserved_words{
    "byte", "char",   "short", "ushort", "int",           "uint",    "int64", "uint64", "float",
    "real", "double", "bool",  "string", "_NCProperties", "_Format", "NAME",  "CLASS"};

}  // namespace

Element stored_type(const Model& model, Element wanted) {
  if (model.has_wide_types()) return wanted;
  switch (wanted) {
    case Element::uint8: return Element::int8;
    case Element::uint16: return Element::int16;
    case Element::uint32:
    case Element::int64:
    case Element::uint64: return Element::int32;
    default: return wanted;
  }
}

bool has_unlimited_dimensions(const Model& model) {
  return !model.is_a_store() ||
         std::array{NC_VERSION_MAJOR, NC_VERSION_MINOR, NC_VERSION_PATCH} >= std::array{4, 9, 3};
}

Expected default_fill(Element type) {
  constexpr std::array<long double, 10> numbers{
      NC_FILL_BYTE, NC_FILL_UBYTE, NC_FILL_SHORT,  NC_FILL_USHORT, NC_FILL_INT,
      NC_FILL_UINT, NC_FILL_INT64, NC_FILL_UINT64, NC_FILL_FLOAT,  NC_FILL_DOUBLE};
  if (type == Element::enumeration) return {};  // Zero or its base type's: no document says which.
  if (!values::is_number(type)) return Expected::exactly(0);
  return Expected::exactly(values::convert(numbers[static_cast<std::size_t>(type)], type).value);
}

Expected converted(const Model& model, const Expected& value, Element from, Element to) {
  // The classic formats take an infinity to be out of a float's range, and report that.
  if (from == Element::float64 && to == Element::float32 && value.kind == Expected::Kind::value &&
      std::isinf(values::number_of(from, value.value))) {
    return {Expected::Kind::anything};
  }
  // No document says what becomes of a NaN in an integer.
  if (values::is_number(from) && values::is_integer(to) && value.kind == Expected::Kind::value &&
      std::isnan(values::number_of(from, value.value))) {
    return {Expected::Kind::anything};
  }
  const bool between_bytes = std::max(from, to) <= Element::uint8;
  return between_bytes && !model.has_wide_types() ? value : values::converted(value, from, to);
}

std::string silent_narrowing(Element from, Value value, Element to) {
  const long double number = values::number_of(from, value);
  const bool is_just_above =
      values::convert(number - 1, to).fit != values::Conversion::Fit::outside;
  return "a conversion from " + std::string(values::class_of(from)) + " to " +
         std::string(values::class_of(to)) + " reports no range error for " +
         (is_just_above ? "the first value above the range" : "a value outside the range");
}

std::vector<Value> encode_times(const Variable& variable, const std::vector<std::int64_t>& times) {
  const long double missing = variable.fill ? values::number_of(variable.type, *variable.fill)
                                            : std::numeric_limits<long double>::quiet_NaN();
  std::vector<Value> encoded;
  for (const std::int64_t time : times) {
    const bool is_missing = time == std::numeric_limits<std::int64_t>::min();
    encoded.push_back(values::convert(is_missing ? missing : time, variable.source).value);
  }
  return encoded;
}

bool NewName::is_valid() const {
  const auto is_allowed = [](unsigned char byte) {
    return byte >= ' ' && byte != '/' && byte != 0x7f && byte != 0xff;
  };
  const auto first = static_cast<unsigned char>(given.front());
  return given == normalized && given.size() <= NC_MAX_NAME && given.back() != ' ' &&
         (std::isalnum(first) != 0 || first == '_' || first >= 0x80) &&
         std::all_of(given.begin(), given.end(), is_allowed) &&
         std::count(reserved_words.begin(), reserved_words.end(), given) == 0;
}

NewName choose_name(values::Choices& choices, char stem, unsigned serial) {
  const std::string plain = stem + std::to_string(serial) + stem;
  NewName name{plain, plain};
  if (!choices.one_in(6)) return name;
  if (serial < reserved_words.size() && choices.one_in(8)) {
    return {std::string(reserved_words[serial]), std::string(reserved_words[serial])};
  }
  for (std::uint64_t count = choices.between(1, 3); count > 0; --count) {
    const Piece& piece = choices.among(pieces);
    const bool in_front = choices.one_in(3);
    name.given.insert(in_front ? 0 : name.given.size(), piece.given);
    name.normalized.insert(in_front ? 0 : name.normalized.size(), piece.normalized);
  }
  if (choices.one_in(8)) {
    const std::string padding(choices.between(NC_MAX_NAME - 1, NC_MAX_NAME + 1) - name.given.size(),
                              'p');
    name = {name.given + padding, name.normalized + padding};
  }
  return name;
}

}  // namespace scifuzz::netcdf::roundtrip
