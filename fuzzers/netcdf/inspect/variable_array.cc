#include "netcdf/inspect/variable_array.h"

#include <algorithm>

#include "hdf5/inspect/dataset_array.h"
#include "netcdf/api/access.h"
#include "netcdf/walk/values.h"
#include "oracle/numbers.h"

namespace scifuzz::netcdf {
namespace {

using hdf5::MemoryType;
using Kind = MemoryType::Kind;
using Layout = std::optional<MemoryType>;

constexpr unsigned max_nesting = 32;

Layout layout_of(int group, nc_type type, unsigned nesting);

MemoryType plain(Kind kind, std::size_t size) {
  MemoryType layout;
  layout.kind = kind;
  layout.size = size;
  return layout;
}

MemoryType around(Kind kind, std::size_t size, MemoryType base) {
  MemoryType layout = plain(kind, size);
  layout.parts.push_back(std::move(base));
  return layout;
}

Layout member_of(int group, nc_type compound, int member, unsigned nesting) {
  std::size_t offset = 0;
  nc_type type = NC_NAT;
  int rank = 0;
  std::array<int, NC_MAX_VAR_DIMS> sizes{};
  if (nc_inq_compound_field(group, compound, member, nullptr, &offset, &type, &rank,
                            sizes.data()) != 0) {
    return {};
  }
  Layout layout = layout_of(group, type, nesting + 1);
  if (layout && rank > 0) {
    const std::uint64_t length = element_count(Extents(sizes.begin(), sizes.begin() + rank));
    const std::uint64_t size = saturating_multiply(length, layout->size);
    layout = around(Kind::array, size, std::move(*layout));
    layout->length = length;
  }
  if (layout) layout->offset = offset;
  return layout;
}

Layout compound(int group, nc_type type, std::size_t size, int members, unsigned nesting) {
  MemoryType layout = plain(Kind::compound, size);
  for (int index = 0; index < members; ++index) {
    Layout member = member_of(group, type, index, nesting);
    if (!member || saturating_add(member->offset, member->size) > size) return {};
    layout.parts.push_back(std::move(*member));
  }
  return layout;
}

Layout enumeration(int group, nc_type type, int members, MemoryType base) {
  const std::size_t size = base.size;
  MemoryType layout = around(Kind::enumeration, size, std::move(base));
  for (int index = 0; index < members; ++index) {
    Name name{};
    std::array<char, sizeof(long long)> value{};
    if (nc_inq_enum_member(group, type, index, name.data(), value.data()) != NC_NOERR) return {};
    layout.names.emplace_back(std::string(value.data(), std::min(size, value.size())), name.data());
  }
  std::sort(layout.names.begin(), layout.names.end());
  return layout;
}

Layout layout_of(int group, nc_type type, unsigned nesting) {
  const std::size_t size = type_size(group, type);
  if (size == 0 || nesting > max_nesting) return {};
  if (type == NC_CHAR) return plain(Kind::fixed_string, size);
  if (type == NC_STRING) return plain(Kind::variable_string, size);
  if (const auto number = number_type(type)) {
    if (!values::is_integer(*number)) return plain(Kind::floating, size);
    const bool is_signed = values::convert(-1, *number).fit == values::Conversion::Fit::exact;
    return plain(is_signed ? Kind::signed_integer : Kind::unsigned_integer, size);
  }
  nc_type base_type = NC_NAT;
  std::size_t members = 0;
  int type_class = 0;
  if (nc_inq_user_type(group, type, nullptr, nullptr, &base_type, &members, &type_class) != 0)
    return {};
  if (type_class == NC_OPAQUE) return plain(Kind::raw, size);
  if (type_class == NC_COMPOUND)
    return compound(group, type, size, static_cast<int>(members), nesting);
  Layout base = layout_of(group, base_type, nesting + 1);
  if (!base) return {};
  if (type_class == NC_ENUM)
    return enumeration(group, type, static_cast<int>(members), std::move(*base));
  return around(Kind::sequence, sizeof(nc_vlen_t), std::move(*base));
}

}  // namespace

bool are_alike(const MemoryType& left, const MemoryType& right) {
  return left.kind == right.kind && (left.size == right.size || left.kind == Kind::compound) &&
         std::equal(left.parts.begin(), left.parts.end(), right.parts.begin(), right.parts.end(),
                    are_alike);
}

std::unique_ptr<VariableArray> VariableArray::open(const Group& group, const Variable& variable) {
  auto array = of_type(group, variable);
  int no_fill = 0;
  nc_inq_var_fill(group.id, variable.id, &no_fill, nullptr);
  if (array) array->may_lack_values = no_fill != 0;
  return array;
}

std::unique_ptr<VariableArray> VariableArray::open(const Group& group, const Attribute& attribute) {
  Name owner{};
  if (attribute.variable != NC_GLOBAL) nc_inq_varname(group.id, attribute.variable, owner.data());
  auto array =
      of_type(group, {attribute.variable, owner.data(), attribute.type, {}, {attribute.length}});
  if (!array) return {};
  array->name = (attribute.variable == NC_GLOBAL ? group.path : array->name) + '@' + attribute.name;
  array->attribute_ = attribute.name;
  return array;
}

std::unique_ptr<VariableArray> VariableArray::of_type(const Group& group,
                                                      const Variable& variable) {
  Layout layout = layout_of(group.id, variable.type, 0);
  if (!layout) return {};
  auto array = std::make_unique<VariableArray>();
  array->library = "netCDF-C";
  array->name = group.path_of(variable.name);
  array->shape = variable.shape;
  array->element_size = layout->size;
  array->holds_pointers = layout->owns_memory();
  array->can_map = variable.type <= NC_STRING;

  array->number = number_type(variable.type);
  array->group_ = group.id;
  array->id_ = variable.id;
  array->type_ = variable.type;
  array->layout_ = std::move(*layout);
  return array;
}

std::optional<values::Cells> VariableArray::read(const values::Request& request,
                                                 std::uint8_t marker) {
  Buffer bytes(request.size() * (request.as ? values::traits(*request.as).size : element_size),
               marker);
  const Memory memory{{bytes.data()}, {}};
  const int status = attribute_
                         ? get_attribute({group_, {}}, {id_, {}}, *attribute_, request.as, memory)
                         : get_values({group_, {}}, {id_, {}}, request, memory);
  if ((status != NC_ERANGE || !request.as) && !is_fine(status)) return {};
  if (request.as) {
    values::Cells cells{*request.as, std::move(bytes), marker};
    cells.has_range_error = status == NC_ERANGE;
    return cells;
  }
  values::Cells cells = hdf5::to_cells(layout_, bytes, marker);
  if (holds_pointers) nc_reclaim_data(group_, type_, bytes.data(), request.size());
  return cells;
}

std::string VariableArray::describe(const values::Request& request) const {
  return attribute_ ? "nc_get_att" + values::describe_arguments(request) : describe_read(request);
}

}  // namespace scifuzz::netcdf
