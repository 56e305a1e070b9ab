#include "netcdf/exercise/copy.h"

#include <map>

#include "netcdf/walk/values.h"
#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {
namespace {

// The library writes the whole copy out after each.
constexpr std::size_t most_variables = 3;
constexpr std::size_t most_members = 16;

class Copier : public Visitor {
 public:
  explicit Copier(int root) : Visitor(fuzzing_budget), root_(root) {}

  Visit group(const Group& group) override {
    int parent = 0;
    Name name{};
    int& copy = groups_[group.id] = root_;
    if (nc_inq_grp_parent(group.id, &parent) != NC_NOERR) return Visit::read;
    nc_inq_grpname(group.id, name.data());
    return read_if(nc_def_grp(groups_[parent], name.data(), &copy) == NC_NOERR);
  }

  Visit dimension(const Group& group, const Dimension& dimension) override {
    int id = 0;
    return read_if(nc_def_dim(groups_[group.id], dimension.name.c_str(),
                              dimension.unlimited ? NC_UNLIMITED : dimension.length,
                              &id) == NC_NOERR);
  }

  Visit user_type(const Group& group, nc_type type) override {
    const int to = groups_[group.id];
    Name name{};
    std::size_t size = 0;
    std::size_t members = 0;
    nc_type base = NC_NAT;
    int type_class = 0;
    nc_inq_user_type(group.id, type, name.data(), &size, &base, &members, &type_class);
    if (members > most_members) return Visit::skipped;
    nc_type copy = NC_NAT;
    if (type_class == NC_OPAQUE) nc_def_opaque(to, size, name.data(), &copy);
    if (type_class == NC_VLEN) nc_def_vlen(to, name.data(), copy_of(base), &copy);
    if (type_class == NC_ENUM) nc_def_enum(to, base, name.data(), &copy);
    if (type_class == NC_COMPOUND) nc_def_compound(to, size, name.data(), &copy);
    if (copy == NC_NAT) return Visit::failed;
    for (int member = 0; member < static_cast<int>(members); ++member) {
      type_class == NC_ENUM ? copy_enum_member(group.id, type, member, copy)
                            : copy_field(group.id, type, member, copy);
    }
    types_[type] = copy;
    return Visit::read;
  }

  // A variable brings its own along.
  Visit attribute(const Group& group, const Attribute& attribute) override {
    return read_if(attribute.variable != NC_GLOBAL ||
                   nc_copy_att(group.id, NC_GLOBAL, attribute.name.c_str(), groups_[group.id],
                               NC_GLOBAL) == NC_NOERR);
  }

  Visit variable(const Group& group, const Variable& variable) override {
    if (++tried_ > most_variables) return Visit::read;
    if (nc_copy_var(group.id, variable.id, groups_[group.id]) == NC_NOERR ||
        (variable.type > NC_MAX_ATOMIC_TYPE && copy_values(group.id, variable)))
      ++copied;
    return Visit::read;
  }

  std::size_t copied = 0;

 private:
  nc_type copy_of(nc_type type) { return type <= NC_MAX_ATOMIC_TYPE ? type : types_[type]; }

  // nc_copy_var defines a variable of a user's type, and then refuses its values.
  bool copy_values(int group, const Variable& variable) {
    const int to = groups_[group];
    int id = 0;
    nc_type type = NC_NAT;
    int is_equal = 0;
    if (nc_inq_varid(to, variable.name.c_str(), &id) != NC_NOERR ||
        nc_inq_vartype(to, id, &type) != NC_NOERR ||
        nc_inq_type_equal(group, variable.type, to, type, &is_equal) != NC_NOERR || is_equal == 0 ||
        type_size(to, type) != type_size(group, variable.type))
      return false;
    const std::vector<std::size_t> start(variable.shape.size() + 1);
    std::vector<std::size_t> count{variable.shape.begin(), variable.shape.end()};
    count.push_back(0);
    bool written = false;
    Budget room = fuzzing_budget;
    Values{group, variable.type, element_count(variable.shape), room}.fill(
        "nc_get_vara", [&](void* values) {
          const int status = nc_get_vara(group, variable.id, start.data(), count.data(), values);
          written = status == NC_NOERR &&
                    nc_put_vara(to, id, start.data(), count.data(), values) == NC_NOERR;
          return status;
        });
    return written;
  }

  void copy_enum_member(int group, nc_type type, int member, nc_type copy) {
    Name name{};
    Buffer value(std::max(type_size(group, type), type_size(root_, copy)));
    if (nc_inq_enum_member(group, type, member, name.data(), value.data()) == NC_NOERR)
      nc_insert_enum(groups_[group], copy, name.data(), value.data());
  }

  void copy_field(int group, nc_type type, int member, nc_type copy) {
    Name name{};
    std::size_t offset = 0;
    nc_type field_type = NC_NAT;
    int rank = 0;
    std::vector<int> shape(NC_MAX_VAR_DIMS);
    if (nc_inq_compound_field(group, type, member, name.data(), &offset, &field_type, &rank,
                              shape.data()) == NC_NOERR &&
        copy_of(field_type) != NC_NAT) {
      nc_insert_array_compound(groups_[group], copy, name.data(), offset, copy_of(field_type), rank,
                               shape.data());
    }
  }

  int root_;
  std::map<int, int> groups_;
  std::map<nc_type, nc_type> types_;
  std::size_t tried_ = 0;
};

}  // namespace

std::size_t copy_file(const File& file) {
  const Opened copy = File::create_in_memory();
  if (!copy) return 0;
  Copier copier{copy->id()};
  walk(file, copier);
  return copier.copied;
}

}  // namespace scifuzz::netcdf
