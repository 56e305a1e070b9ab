#include "netcdf/exercise/edits.h"

#include "netcdf/walk/values.h"
#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {
namespace {

constexpr std::size_t most_variables = 3;
constexpr double one = 1;

class FirstVariables : public Visitor {
 public:
  FirstVariables() : Visitor(fuzzing_budget) {}

  Visit variable(const Group& group, const Variable& variable) override {
    if (found.size() < most_variables) found.emplace_back(group, variable);
    return Visit::read;
  }

  std::vector<std::pair<Group, Variable>> found;
};

void edit_attributes(int group, int variable) {
  Name first{};
  if (nc_inq_attname(group, variable, 0, first.data()) == NC_NOERR)
    nc_del_att(group, variable, first.data());
  nc_put_att_double(group, variable, "added", NC_SHORT, 1, &one);
  nc_rename_att(group, variable, "added", "renamed");
}

// One step beyond the last element, or where the variable cannot grow, to that.
bool write_at_the_end(int group, const Variable& variable) {
  if (!is_number(variable.type)) return false;
  std::vector<std::size_t> index{variable.shape.begin(), variable.shape.end()};
  for (std::size_t& position : index) position -= std::min<std::size_t>(position, 1);
  index.push_back(0);
  ++index[0];
  if (nc_put_var1_double(group, variable.id, index.data(), &one) == NC_NOERR) return true;
  --index[0];
  return nc_put_var1_double(group, variable.id, index.data(), &one) == NC_NOERR;
}

}  // namespace

std::size_t edit_file(const std::string& path) {
  const Opened file = File::open_path(path, NC_WRITE);
  if (!file) return 0;
  FirstVariables variables;
  walk(*file, variables);
  nc_redef(file->id());
  edit_attributes(file->id(), NC_GLOBAL);
  for (const auto& [group, variable] : variables.found) edit_attributes(group.id, variable.id);
  if (!variables.found.empty()) {
    const auto& [group, model] = variables.found.back();
    Variable added = model;
    if (nc_def_var(group.id, "added", model.type, static_cast<int>(model.dimensions.size()),
                   model.dimensions.data(), &added.id) == NC_NOERR) {
      nc_def_var_deflate(group.id, added.id, 1, 1, 1);
      variables.found.emplace_back(Group{group}, added);
    }
  }
  nc_enddef(file->id());
  std::size_t written = 0;
  for (const auto& [group, variable] : variables.found) {
    note_object(group.path_of(variable.name));
    written += write_at_the_end(group.id, variable);
  }
  return written;
}

}  // namespace scifuzz::netcdf
