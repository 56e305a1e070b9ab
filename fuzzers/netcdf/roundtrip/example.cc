#include "netcdf/roundtrip/example.h"

#include "hdf5/api/session.h"
#include "netcdf/roundtrip/writer.h"
#include "oracle/description.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

namespace spelling = values::spelling;
using values::Description;

void describe(const std::vector<Attribute>& attributes, const std::string& owner,
              Description& description) {
  for (const Attribute& attribute : attributes) {
    std::vector<std::string> cells;
    std::string text;
    for (const Expected& cell : attribute.values) {
      cells.push_back(spelling::of(attribute.type, cell));
      text += static_cast<char>(cell.value);
    }
    if (attribute.type == Element::character) cells = {spelling::text(text)};
    description.set(owner, "attributes", attribute.name, spelling::list(cells));
  }
}

void describe(const Variable& variable, Description& description) {
  const std::string path =
      (variable.group->parent == nullptr ? "" : variable.group->path()) + '/' + variable.name;
  const Extents shape = variable.shape();
  std::vector<std::string> axes;
  axes.reserve(shape.size());
  for (const Dimension* dimension : variable.dimensions) axes.push_back(dimension->name);
  std::vector<std::string> cells;
  for (std::uint64_t index = 0; index < element_count(shape); ++index) {
    const std::uint64_t cell = values::index_of(values::position_of(index, shape), variable.limits);
    cells.push_back(spelling::of(variable.type, variable.cells[cell]));
  }
  description.set(path, "axes", spelling::names(axes));
  description.set(path, "shape", spelling::shape(shape));
  description.set(path, "values", spelling::list(cells));
  describe(variable.attributes, path, description);
}

bool write_and_describe(Bytes recipe, const ScratchFile& file, Description& description) {
  values::Choices choices{recipe};
  Model model;
  write_file(choices, file.path(), model);
  for (const Group& group : model.groups) {
    description.add(group.path());
    describe(group.attributes, group.path(), description);
  }
  for (const Dimension& dimension : model.dimensions)
    description.set(dimension.group->path(), "dimensions", dimension.name,
                    spelling::integer(dimension.length));
  for (const Variable& variable : model.variables) describe(variable, description);
  return true;
}

}  // namespace

Outcome print_example(const std::string& recipe_path) {
  return values::print_example(
      recipe_path, {{"", nc_inq_libvers()}, {"hdf5", hdf5::library_version()}}, write_and_describe);
}

}  // namespace scifuzz::netcdf::roundtrip
