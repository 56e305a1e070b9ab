#include "netcdf/inspect/variable_array.h"

#include "hdf5/inspect/dataset_array.h"
#include "netcdf/api/access.h"

namespace scifuzz::netcdf {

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
  std::optional<hdf5::MemoryType> layout = layout_of(group.id, variable.type);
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
