#include "netcdf/roundtrip/causes.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>

#include "oracle/numbers.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using Way = Request::Way;

constexpr std::string_view hidden_prefix = "_nc4_non_coord_";

// It has a dimension's name and is not its coordinate, so its dataset's name has the prefix.
bool is_hidden(const Model& model, const Variable& variable) {
  return has_name(model.dimensions, variable.group, variable.name) &&
         (variable.dimensions.empty() || variable.dimensions[0]->name != variable.name);
}

// A rename deletes the dataset of a dimension that has no coordinate. The variables that were in
// the file when it was opened are not attached to the new one.
bool loses_its_variables(const Model& model, const Dimension& dimension) {
  return !has_name(model.variables, dimension.group, dimension.name) &&
         std::any_of(model.variables.begin(), model.variables.end(), [&](const Variable& variable) {
           return variable.was_reopened && std::count(variable.dimensions.begin(),
                                                      variable.dimensions.end(), &dimension) != 0;
         });
}

// The library takes one of the file's unlimited dimensions for the one that can grow.
bool is_sure_to_grow(const Model& model, const Variable& variable) {
  const auto unlimited = std::count_if(model.dimensions.begin(), model.dimensions.end(),
                                       std::mem_fn(&Dimension::unlimited));
  return unlimited == 1 && variable.dimensions[0]->group == variable.group;
}

bool cannot_be_unpacked(const Variable& variable) {
  return variable.has_checksum_and_szip && values::traits(variable.type).size == 8;
}

bool reads_a_gap(const Variable& variable, const Request& request) {
  for (std::uint64_t index = 0; index < request.size(); ++index) {
    if (!variable.is_written[values::index_of(request.position(index), variable.limits)])
      return true;
  }
  return false;
}

bool passes_the_end(const Variable& variable, const Request& request) {
  for (std::size_t axis = 0; axis < variable.written.size(); ++axis) {
    if (request.last(axis) >= variable.written[axis]) return true;
  }
  return false;
}

// A store holds an attribute or a fill value as printf("%g") spells it. "-0" is then an integer.
bool changes_as_text(Element type, const Expected& stored) {
  if (stored.kind != Expected::Kind::value || values::is_integer(type) || !values::is_number(type))
    return false;
  const auto number = static_cast<double>(values::number_of(type, stored.value));
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g", number);
  const double read = std::strtod(text.data(), nullptr);
  const double kept = type == Element::float32 ? static_cast<float>(read) : read;
  return std::isfinite(number) && (kept != number || (number == 0 && std::signbit(number)));
}

Cause cause_in_unwritten_value(const Variable& variable, const Expected& fill) {
  if (changes_as_text(variable.type, fill)) return "store-six-digits";
  const bool is_swapped = variable.is_big_endian && values::traits(variable.type).size > 1;
  return is_swapped ? "store-fill-not-swapped" : nullptr;
}

}  // namespace

Cause cause_in_name(const Model& model, const NewName& name, char stem) {
  if (!model.is_hdf5() || name.normalized.size() != NC_MAX_NAME) return nullptr;
  return stem == 'g' ? "longest-group-name" : stem == 'a' ? nullptr : "longest-name";
}

Cause cause_in_sharing_name(const Model& model, const Variable& variable,
                            const Dimension& dimension) {
  const bool is_too_long = dimension.name.size() + hidden_prefix.size() >= NC_MAX_NAME;
  return model.is_hdf5() && variable.dimensions[0] != &dimension && is_too_long
             ? "no-room-for-prefix"
             : nullptr;
}

Cause cause_in_defining_coordinate(const Model& model, const Dimension& dimension) {
  return model.is_hdf5() && dimension.is_in_file ? "late-coordinate" : nullptr;
}

Cause cause_in_renaming(const Model& model, const Variable& variable, const NewName& name) {
  if (!model.is_hdf5()) return nullptr;
  if (name.given != name.normalized) return "variable-name-not-normalized";
  if (has_name(model.dimensions, variable.group, variable.name) ||
      has_name(model.dimensions, variable.group, name.given)) {
    return "renamed-coordinate";
  }
  if (!variable.is_in_file) return nullptr;
  bool is_later = false;
  for (const Variable& other : model.variables) {
    if (is_later && other.group == variable.group && (!other.is_in_file || is_hidden(model, other)))
      return "rename-moves-later-variables";
    is_later = is_later || &other == &variable;
  }
  if (variable.dimensions.empty()) return nullptr;
  const Dimension& first = *variable.dimensions[0];
  return first.group != variable.group || loses_its_variables(model, first)
             ? "rename-deletes-dimension"
             : nullptr;
}

Cause cause_in_renaming(const Model& model, const Dimension& dimension) {
  if (!model.is_hdf5()) return nullptr;
  if (has_name(model.variables, dimension.group, dimension.name)) return "renamed-coordinate";
  return loses_its_variables(model, dimension) ? "rename-deletes-dimension" : nullptr;
}

Cause cause_in_storing(const Model& model, const Attribute& attribute) {
  if (!model.is_a_store() || attribute.type != Element::character) return nullptr;
  std::string text;
  for (const Expected& letter : attribute.values) text += static_cast<char>(letter.value);
  if (text.empty()) return "store-empty-text";
  if (text == "\\" || text == "\x7f") return "store-text-without-token";
  // As the library compares them: a byte beyond ASCII is negative where char is signed.
  const auto is_blank = [](char letter) { return letter <= ' '; };
  const auto word_end = std::ranges::find_if(text, is_blank);
  return word_end != text.begin() && word_end != text.end() &&
                 std::all_of(word_end, text.end(), is_blank)
             ? "store-text-cut-after-word"
             : nullptr;
}

Cause cause_in_read(const Model& model, const Attribute& attribute) {
  const auto changes = [&](const Expected& one) { return changes_as_text(attribute.type, one); };
  return model.is_a_store() && std::ranges::any_of(attribute.values, changes) ? "store-six-digits"
                                                                              : nullptr;
}

Cause cause_in_dropping_name(const Model& model, const Attribute& attribute) {
  return model.is_hdf5() && attribute.is_in_file && attribute.is_changed
             ? "replaced-attribute-stays"
             : nullptr;
}

Cause cause_in_renaming(const Model& model, const NewName& group_name) {
  return model.is_hdf5() && group_name.given != group_name.normalized ? "group-name-not-normalized"
                                                                      : nullptr;
}

Cause cause_in_filling(const Variable& variable) {
  return variable.type == Element::bulk ? "fill-value-too-large" : nullptr;
}

Cause cause_in_quantizing(const Variable& variable, const Quantization& quantization) {
  return quantization.mode != NC_QUANTIZE_BITROUND &&
                 quantization.digits == NC_QUANTIZE_MAX_FLOAT_NSD &&
                 variable.type == Element::float32
             ? "seven-digits-of-a-float"
             : nullptr;
}

Cause cause_in_write(const Model& model, const Variable& variable, const Request& request) {
  // The chunk must then be read back first.
  if (cannot_be_unpacked(variable) && variable.was_reopened) return "checksum-before-szip";
  if (model.is_a_store() && variable.dimensions.empty() && variable.has_values_in_file)
    return "store-scalar-written-once";
  if (model.is_classic() || request.way != Way::mapped) return nullptr;
  for (std::size_t axis = 0; axis < variable.dimensions.size(); ++axis) {
    const bool must_grow = request.last(axis) >= variable.dimensions[axis]->length;
    if (must_grow && (axis > 0 || !is_sure_to_grow(model, variable)))
      return "mapped-write-cannot-grow";
  }
  return nullptr;
}

Cause cause_in_narrowing(Element from, values::Value value, Element to) {
  const int bits = to == Element::int64                                ? 63
                   : to == Element::uint64                             ? 64
                   : to == Element::uint32 && from == Element::float32 ? 32
                                                                       : 0;
  const bool is_first_above = bits != 0 && !values::is_integer(from) &&
                              values::number_of(from, value) == std::ldexp(1.0L, bits);
  return is_first_above ? "limit-rounded-up" : nullptr;
}

Cause cause_in_read(const Model& model, const Variable& variable, const Request& request,
                    bool fails) {
  const std::uint64_t first = values::index_of(request.start, variable.limits);
  const bool is_single = request.way == Way::single || request.start.empty();
  if (!fails && is_single && request.as && values::is_number(variable.type)) {
    return cause_in_narrowing(variable.type, variable.cells[first].value, *request.as);
  }
  if (model.is_a_store() && !fails && is_single && !variable.is_written[first])
    return cause_in_unwritten_value(variable, variable.cells[first]);
  if (!model.is_hdf5()) return nullptr;
  if (fails) {
    if (cannot_be_unpacked(variable)) return "checksum-before-szip";
    return values::holds_pointers(variable.type) && reads_a_gap(variable, request)
               ? "unwritten-variable-length"
               : nullptr;
  }
  if (is_single) {
    return variable.is_big_endian && variable.is_written_after_reopening[first]
               ? "not-swapped-after-reopening"
               : nullptr;
  }
  if (!passes_the_end(variable, request)) return nullptr;
  return request.way == Way::strided ? "strided-read-past-the-end"
         : request.way == Way::slab  ? "block-read-past-the-end"
                                     : nullptr;
}

}  // namespace scifuzz::netcdf::roundtrip
