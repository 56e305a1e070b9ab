#include "netcdf/walk/queries.h"

#include <netcdf_filter.h>

#include <algorithm>
#include <vector>

namespace scifuzz::netcdf {
namespace {

// How many members of a type are looked at, and how long a list of numbers may be.
constexpr std::size_t max_members = 256;
constexpr std::size_t max_list = 1 << 16;

bool query_field(int group, nc_type type, int field) {
  Name name{};
  std::size_t offset = 0;
  nc_type field_type = NC_NAT;
  int rank = 0;
  if (!is_fine(nc_inq_compound_field(group, type, field, name.data(), &offset, &field_type, &rank,
                                     nullptr)) ||
      rank < 0 || rank > static_cast<int>(max_list)) {
    return false;
  }
  std::vector<int> shape(static_cast<std::size_t>(rank));
  return is_fine(nc_inq_compound_fielddim_sizes(group, type, field, shape.data())) &&
         is_fine(nc_inq_compound_fieldindex(group, type, name.data(), &field));
}

bool query_enum_member(int group, nc_type type, std::size_t size, int member) {
  Name name{};
  Buffer value(std::min(size, max_list));
  if (size > max_list ||
      !is_fine(nc_inq_enum_member(group, type, member, name.data(), value.data()))) {
    return false;
  }
  // A number that is not a member is an error in some versions.
  nc_inq_enum_ident(group, type, member, name.data());
  return true;
}

bool query_filters(int group, int variable) {
  std::size_t count = 0;
  if (!is_fine(nc_inq_var_filter_ids(group, variable, &count, nullptr)) || count > max_list) {
    return false;
  }
  std::vector<unsigned> filters(count);
  bool ok = is_fine(nc_inq_var_filter_ids(group, variable, &count, filters.data()));
  for (const unsigned filter : filters) {
    ok &= is_fine(nc_inq_var_filter_info(group, variable, filter, &count, nullptr));
    if (count > max_list) return false;
    std::vector<unsigned> parameters(count);
    ok &= is_fine(nc_inq_var_filter_info(group, variable, filter, &count, parameters.data()));
  }
  return ok;
}

// The attributes that netCDF-4 computes or hides. Most files lack one or another.
void query_hidden_attributes(int file) {
  int number = 0;
  nc_get_att_int(file, NC_GLOBAL, "_SuperblockVersion", &number);
  nc_get_att_int(file, NC_GLOBAL, "_IsNetcdf4", &number);
  std::size_t length = 0;
  if (is_fine(nc_inq_attlen(file, NC_GLOBAL, "_NCProperties", &length)) && length < max_list) {
    std::vector<char> text(length + 1);
    nc_get_att_text(file, NC_GLOBAL, "_NCProperties", text.data());
  }
}

bool is_netcdf4(int group) {
  int format = 0;
  nc_inq_format(group, &format);
  return format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC;
}

}  // namespace

bool query_group(const Group& group) {
  int dimensions = 0;
  int variables = 0;
  int attributes = 0;
  int unlimited_id = 0;
  bool ok = is_fine(nc_inq(group.id, &dimensions, &variables, &attributes, &unlimited_id));
  if (!is_netcdf4(group.id)) return ok;
  if (group.path == "/") query_hidden_attributes(group.id);
  std::size_t length = 0;
  if (!is_fine(nc_inq_grpname_len(group.id, &length)) || length > max_list) return false;
  std::vector<char> path(length + 1);
  ok &= is_fine(nc_inq_grpname_full(group.id, &length, path.data()));
  return ok;
}

bool query_user_type(int group, nc_type type) {
  Name name{};
  std::size_t size = 0;
  nc_type base = NC_NAT;
  std::size_t members = 0;
  int type_class = 0;
  if (!is_fine(nc_inq_user_type(group, type, name.data(), &size, &base, &members, &type_class))) {
    return false;
  }
  int equal = 0;
  bool ok = is_fine(nc_inq_type_equal(group, type, group, type, &equal));
  ok &= is_fine(nc_inq_typeid(group, name.data(), &base));
  for (int member = 0; member < static_cast<int>(std::min(members, max_members)); ++member) {
    if (type_class == NC_COMPOUND) ok &= query_field(group, type, member);
    if (type_class == NC_ENUM) ok &= query_enum_member(group, type, size, member);
  }
  return ok;
}

bool query_storage(int group, const Variable& variable) {
  const int id = variable.id;
  int found = 0;
  bool ok = is_fine(nc_inq_varid(group, variable.name.c_str(), &found));
  if (!is_netcdf4(group)) return ok;
  std::vector<std::size_t> chunk(variable.shape.size());
  std::array<int, 3> answers{};
  auto& [first, second, third] = answers;
  ok &= is_fine(nc_inq_var_chunking(group, id, &first, chunk.data()));
  ok &= is_fine(nc_inq_var_deflate(group, id, &first, &second, &third));
  ok &= is_fine(nc_inq_var_szip(group, id, &first, &second));
  ok &= is_fine(nc_inq_var_fletcher32(group, id, &first));
  ok &= is_fine(nc_inq_var_endian(group, id, &first));
  ok &= is_fine(nc_inq_var_quantize(group, id, &first, &second));
  return query_filters(group, id) && ok;
}

}  // namespace scifuzz::netcdf
