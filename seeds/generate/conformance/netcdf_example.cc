#include "generate/conformance/netcdf_example.h"

#include <filesystem>

#include "netcdf/inspect/layout.h"

namespace scifuzz::seeds {
namespace {

std::string parent_of(const std::string& path) { return std::filesystem::path(path).parent_path(); }
std::string name_of(const std::string& path) { return std::filesystem::path(path).filename(); }

}  // namespace

void must(int status) {
  if (status != NC_NOERR) throw std::runtime_error(nc_strerror(status));
}

NetcdfExample::NetcdfExample(std::string feature, std::string about, int mode)
    : feature_(std::move(feature)), about_(std::move(about)) {
  must(nc_create((feature_ + ".nc").c_str(), mode, &groups_["/"]));
}

// NOLINTNEXTLINE(bugprone-exception-escape): an error should end the program.
NetcdfExample::~NetcdfExample() {
  must(nc_close(id()));
  for (const auto& [path, dimension] : dimensions_)
    objects_[parent_of(path)]["dimensions"][name_of(path)] = dimension.length;
  for (const auto& [path, variable] : variables_) {
    Json& object = objects_[path];
    object["axes"] = Json::array();
    for (const std::string& axis : variable.axes) object["axes"].push_back(name_of(axis));
    object["shape"] = shape_of(variable);
    object["values"] = variable.cells.in_order(shape_of(variable));
  }
  save_expectation(feature_, about_, objects_);
}

Extents NetcdfExample::shape_of(const Variable& variable) const {
  Extents shape;
  for (const std::string& axis : variable.axes) shape.push_back(dimensions_.at(axis).length);
  return shape;
}

NetcdfExample& NetcdfExample::group(const std::string& path) {
  must(nc_def_grp(groups_.at(parent_of(path)), name_of(path).c_str(), &groups_[path]));
  objects_[path] = Json::object();
  return *this;
}

NetcdfExample& NetcdfExample::dimension(const std::string& path, std::size_t length) {
  define();
  dimensions_[path].length = length;
  must(nc_def_dim(groups_.at(parent_of(path)), name_of(path).c_str(), length,
                  &dimensions_[path].id));
  return *this;
}

NetcdfExample& NetcdfExample::unwritten(const std::string& path, nc_type type, const Paths& axes,
                                        const Json& fill, const Setup& setup) {
  define();
  Variable& variable = variables_[path] = {groups_.at(parent_of(path)), 0, type, axes, {fill}};
  std::vector<int> ids;
  ids.reserve(axes.size());
  for (const std::string& axis : axes) ids.push_back(dimensions_.at(axis).id);
  must(nc_def_var(variable.group, name_of(path).c_str(), type, static_cast<int>(ids.size()),
                  ids.data(), &variable.id));
  if (setup) must(setup(variable.group, variable.id));
  return *this;
}

NetcdfExample& NetcdfExample::write(const std::string& path, const Slab& slab, const List& values) {
  nc_enddef(id());
  Variable& variable = variables_.at(path);
  const Encoded encoded{netcdf::layout_of(variable.group, variable.type).value(), values};
  must(nc_put_vara(variable.group, variable.id, slab.start.data(), slab.count.data(),
                   encoded.data()));
  variable.cells.write(slab, values);
  for (std::size_t axis = 0; axis < variable.axes.size(); ++axis) {
    std::uint64_t& length = dimensions_.at(variable.axes[axis]).length;
    length = std::max(length, slab.start[axis] + slab.count[axis]);
  }
  return *this;
}

NetcdfExample& NetcdfExample::variable(const std::string& path, nc_type type, const Paths& axes,
                                       const List& values, const Setup& setup) {
  unwritten(path, type, axes, 0, setup);
  Extents count = shape_of(variables_.at(path));
  if (!count.empty()) count[0] = values.size() / element_count(std::span{count}.subspan(1));
  return write(path, {Extents(count.size()), count}, values);
}

NetcdfExample& NetcdfExample::plain(const Setup& setup) {
  return dimension("/y", 4).dimension("/x", 6).variable("/data", NC_INT, {"/y", "/x"}, counting(24),
                                                        setup);
}

NetcdfExample& NetcdfExample::attribute(const std::string& path, const std::string& name,
                                        nc_type type, const List& values) {
  define();
  const bool is_global = groups_.contains(path);
  const int group = is_global ? groups_.at(path) : variables_.at(path).group;
  hdf5::MemoryType layout = netcdf::layout_of(group, type).value();
  std::size_t length = values.size();
  if (type == NC_CHAR) {
    const Json& text = values.at(0);
    layout.size = length = text.is_string() ? text.get<std::string>().size()
                                            : text.at("bytes").get<std::string>().size() / 2;
  }
  must(nc_put_att(group, is_global ? NC_GLOBAL : variables_.at(path).id, name.c_str(), type, length,
                  Encoded{layout, values}.data()));
  objects_[path]["attributes"][name] = static_cast<const Json&>(values);
  return *this;
}

}  // namespace scifuzz::seeds
