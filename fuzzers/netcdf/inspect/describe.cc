#include "netcdf/inspect/describe.h"

#include <filesystem>

#include "hdf5/inspect/describe.h"
#include "netcdf/inspect/classic_extent.h"
#include "netcdf/inspect/layout.h"
#include "netcdf/walk/values.h"
#include "oracle/description.h"
#include "runtime/tool.h"

namespace scifuzz::netcdf {
namespace {

namespace spelling = values::spelling;

class Describer : public Visitor {
 public:
  Describer() : Visitor(description_budget) {}

  Visit group(const Group& group) override {
    description.add(group.path);
    return Visit::read;
  }

  Visit dimension(const Group& group, const Dimension& dimension) override {
    description.set(group.path, "dimensions", dimension.name, spelling::integer(dimension.length));
    return Visit::read;
  }

  Visit variable(const Group& group, const Variable& variable) override {
    owner_ = group.path_of(variable.name);
    std::vector<std::string> axes;
    for (const int dimension : variable.dimensions) {
      Name name{};
      nc_inq_dimname(group.id, dimension, name.data());
      axes.push_back(spelling::name(name.data()));
    }
    description.set(owner_, "axes", spelling::list(axes));
    description.set(owner_, "shape", spelling::shape(variable.shape));
    const auto spelled = read(group, variable.type, element_count(variable.shape), false,
                              [&](void* room) { return nc_get_var(group.id, variable.id, room); });
    if (spelled) description.set(owner_, "values", *spelled);
    return read_if(spelled.has_value());
  }

  Visit attribute(const Group& group, const Attribute& attribute) override {
    const auto spelled =
        read(group, attribute.type, attribute.length, attribute.type == NC_CHAR, [&](void* room) {
          return nc_get_att(group.id, attribute.variable, attribute.name.c_str(), room);
        });
    if (spelled) {
      description.set(attribute.variable == NC_GLOBAL ? group.path : owner_, "attributes",
                      attribute.name, *spelled);
    }
    return read_if(spelled.has_value());
  }

  values::Description description;

 private:
  std::optional<std::string> read(const Group& group, nc_type type, std::uint64_t count,
                                  bool is_one_text, const std::function<int(void*)>& get) {
    const std::optional<hdf5::MemoryType> layout = layout_of(group.id, type);
    Values values{group.id, type, count, budget()};
    if (!layout || values.fill("nc_get_var", get) != Visit::read) return {};
    return is_one_text ? spelling::list({spelling::text(as_text(values.bytes()))})
                       : hdf5::spell(*layout, values.bytes().data(), count);
  }

  std::string owner_;  // the variable whose attributes come next
};

}  // namespace

Outcome describe(const std::string& path) {
  const Opened file = File::open_path(path);
  if (!file) return Outcome::rejected;
  if (std::filesystem::file_size(path) < ClassicExtent{path, *file}.needed()) {
    note_error("it is cut short");
    return Outcome::rejected;
  }
  Describer describer;
  const Outcome outcome = walk(*file, describer);
  if (outcome.failed + outcome.skipped != 0) return Outcome::rejected;
  const std::string version = nc_inq_libvers();
  describer.description.print("netCDF-C " + version.substr(0, version.find(' ')));
  return outcome;
}

}  // namespace scifuzz::netcdf
