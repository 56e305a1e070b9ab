#include "netcdf/roundtrip/causes.h"

#include <cmath>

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

}  // namespace

Cause cause_in_name(const Model& model, const NewName& name, char stem) {
  if (!model.is_hdf5() || name.given.size() > NC_MAX_NAME || name.normalized.size() < NC_MAX_NAME)
    return nullptr;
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
  return variable.dimensions[0]->group != variable.group ? "rename-deletes-dimension" : nullptr;
}

Cause cause_in_renaming(const Model& model, const Dimension& dimension) {
  return model.is_hdf5() && has_name(model.variables, dimension.group, dimension.name)
             ? "renamed-coordinate"
             : nullptr;
}

Cause cause_in_renaming(const Model& model, const Attribute& attribute) {
  return model.is_hdf5() && attribute.is_in_file && attribute.is_changed
             ? "replaced-attribute-renamed"
             : nullptr;
}

Cause cause_in_renaming(const Model& model, const NewName& group_name) {
  return model.is_hdf5() && group_name.given != group_name.normalized ? "group-name-not-normalized"
                                                                      : nullptr;
}

Cause cause_in_write(const Model& model, const Variable& variable, const Request& request) {
  if (!model.is_hdf5() || request.way != Way::mapped) return nullptr;
  for (std::size_t axis = 1; axis < variable.dimensions.size(); ++axis) {
    if (request.last(axis) >= variable.dimensions[axis]->length) return "mapped-write-cannot-grow";
  }
  return nullptr;
}

Cause cause_in_narrowing(Element from, values::Value value, Element to) {
  const long double first_above = std::ldexp(1.0L, to == Element::int64 ? 63 : 64);
  const bool is_wide = to == Element::int64 || to == Element::uint64;
  return is_wide && !values::is_integer(from) && values::number_of(from, value) == first_above
             ? "limit-rounded-up"
             : nullptr;
}

Cause cause_in_read(const Model& model, const Variable& variable, const Request& request,
                    bool fails) {
  const std::uint64_t first = values::index_of(request.start, variable.limits);
  const bool is_single = request.way == Way::single || request.start.empty();
  if (!fails && is_single && request.as && values::is_number(variable.type)) {
    return cause_in_narrowing(variable.type, variable.cells[first].value, *request.as);
  }
  if (!model.is_hdf5()) return nullptr;
  if (fails) {
    if (variable.has_checksum_and_szip && values::traits(variable.type).size == 8)
      return "checksum-before-szip";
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
