#include "netcdf/inspect/content.h"

#include <algorithm>

#include "hdf5/api/space.h"
#include "hdf5/inspect/stored_values.h"
#include "netcdf/api/access.h"
#include "netcdf/inspect/as_hdf5.h"
#include "netcdf/inspect/classic_extent.h"
#include "netcdf/inspect/layout.h"
#include "netcdf/walk/values.h"

namespace scifuzz::netcdf {
namespace {

using hdf5::Heading;

constexpr std::uint64_t strip_elements = 5000;

std::string type_name(int group, nc_type type) {
  constexpr std::array atomic{"NC_BYTE",  "NC_CHAR",   "NC_SHORT",  "NC_INT",
                              "NC_FLOAT", "NC_DOUBLE", "NC_UBYTE",  "NC_USHORT",
                              "NC_UINT",  "NC_INT64",  "NC_UINT64", "NC_STRING"};
  constexpr std::array classes{"NC_VLEN", "NC_OPAQUE", "NC_ENUM", "NC_COMPOUND"};
  if (type >= NC_BYTE && type <= NC_STRING) return atomic[static_cast<std::size_t>(type - NC_BYTE)];
  int found = 0;
  if (nc_inq_user_type(group, type, nullptr, nullptr, nullptr, nullptr, &found) != NC_NOERR)
    return "type" + std::to_string(type);
  if (found < NC_VLEN || found > NC_COMPOUND) return "class" + std::to_string(found);
  return classes[static_cast<std::size_t>(found - NC_VLEN)];
}

Heading heading_of(const Group& group, const Variable& variable) {
  Heading heading{Heading::array, group.path_of(variable.name), variable.name, Extents{}};
  heading.type = type_name(group.id, variable.type);
  heading.holds_numbers = is_number(variable.type);
  heading.axes.emplace();
  for (const int dimension : variable.dimensions) {
    Name name{};
    std::size_t length = 0;
    const bool known = nc_inq_dim(group.id, dimension, name.data(), &length) == NC_NOERR;
    heading.axes->emplace_back(known ? name.data() : "?");
    heading.shape->push_back(known ? length : unlimited);
  }
  return heading;
}

// The library would give numbers for these, which are not in the file.
std::optional<std::string> gap_in(const Variable& variable, hid_t dataset) {
  hdf5::Unwritten unwritten{dataset};
  if (unwritten.is_all()) return std::string("it is ") + hdf5::never_written;
  const auto space = hdf5::Space::describe(H5Dget_space(dataset));
  if (!space) return {};
  // netCDF-C pads a variable that is shorter than its dimension, even one without a fill value.
  const std::uint64_t size = element_count(variable.shape);
  bool has_gap = space->elements < size && !hdf5::is_always_filled(dataset);
  for (std::uint64_t index = 0; !has_gap && index < std::min(space->elements, size); ++index)
    has_gap = unwritten.has(values::position_of(index, space->shape));
  return has_gap ? std::optional{std::string("some are ") + hdf5::never_written} : std::nullopt;
}

class Content : public Visitor {
 public:
  Content(const std::string& path, const File& file, hdf5::Printer& printer)
      : Visitor(printer.budget),
        printer_(printer),
        as_hdf5_(path, file),
        extent_(path, file),
        size_(std::filesystem::file_size(path)) {}

  Visit group(const Group& group) override {
    printer_.group(owner_ = group.path);
    return Visit::read;
  }

  Visit dimension(const Group& /*group*/, const Dimension& dimension) override {
    printer_.dimension(dimension.id, dimension.name, dimension.length, dimension.unlimited);
    if (dimension.unlimited) unlimited_.push_back(dimension.id);
    return Visit::read;
  }

  Visit variable(const Group& group, const Variable& variable) override {
    owner_ = group.path_of(variable.name);
    if (!printer_.begin(heading_of(group, variable))) return Visit::read;
    const hdf5::Handle dataset = as_hdf5_.open(group, variable);
    auto obstacle = dataset ? hdf5::obstacle_to_reading(*dataset) : std::nullopt;
    if (!obstacle && dataset && !printer_.is_exhaustive) obstacle = gap_in(variable, *dataset);
    if (extent_.needed_for(variable.id) > size_) obstacle = "the file ends before they do";
    if (obstacle) return printer_.end(Visit::skipped, *obstacle);
    if (!print_strips(group, variable)) return printer_.end(Visit::failed, last_reason());
    if (dataset) hdf5::remark_on_default_zeros(*dataset, owner_);
    return printer_.end(Visit::read, {});
  }

  void unmeasured_variable(const Group& group, const Variable& variable) override {
    if (printer_.begin(heading_of(group, variable))) printer_.end(Visit::failed, last_reason());
  }

  Visit attribute(const Group& group, const Attribute& attribute) override {
    if (!printer_.begin({Heading::attribute, owner_, attribute.name})) return Visit::read;
    std::optional<hdf5::MemoryType> type = layout_of(group.id, attribute.type);
    Values values{group.id, attribute.type, attribute.length, budget()};
    const auto get = [&](void* room) {
      return nc_get_att(group.id, attribute.variable, attribute.name.c_str(), room);
    };
    if (!type || values.fill("nc_get_att", get) != Visit::read)
      return printer_.end(Visit::failed, last_reason());
    if (attribute.type == NC_CHAR) type->size = attribute.length;  // It is one text.
    print(*type, values, attribute.type == NC_CHAR ? 1 : attribute.length);
    return printer_.end(Visit::read, {});
  }

  void failure(const char* function, int status) override {
    if (error.empty()) error = std::string(function) + " failed: " + std::to_string(status);
  }

  std::string error;

 private:
  void print(const hdf5::MemoryType& type, const Values& values, std::uint64_t count) {
    for (std::uint64_t index = 0; index < count; ++index)
      printer_.value(type, values.bytes().data() + index * type.size, H5I_INVALID_HID);
  }

  // In the variable's own type, since the library's conversion would quantize the values again.
  bool print_strips(const Group& group, const Variable& variable) {
    const std::optional<hdf5::MemoryType> type = layout_of(group.id, variable.type);
    // Where a variable has less than an unlimited dimension other than its first, netCDF-C puts the
    // fill values in the wrong places. It gets a single row right.
    const std::vector<int>& axes = variable.dimensions;
    const bool grows_within =
        axes.size() > 1 && std::find_first_of(axes.begin() + 1, axes.end(), unlimited_.begin(),
                                              unlimited_.end()) != axes.end();
    for (Strips strips{variable.shape, grows_within ? variable.shape.back() : strip_elements};
         type && !strips.done(); strips.advance()) {
      const auto request = values::Request::of(strips.current());
      Values values{group.id, variable.type, request.size(), budget()};
      const auto get = [&](void* room) {
        return get_values({group.id, {}}, {variable.id, {}}, request, {{room}, {}});
      };
      if (values.fill("nc_get_vara", get) != Visit::read) return false;
      print(*type, values, request.size());
    }
    return type.has_value();
  }

  hdf5::Printer& printer_;
  AsHdf5 as_hdf5_;
  ClassicExtent extent_;
  std::uint64_t size_;
  std::vector<int> unlimited_;
  std::string owner_;  // of the attributes that come next
};

}  // namespace

Outcome print_content(const std::string& path, hdf5::Printer& printer) {
  const Opened file = File::open_path(path);
  if (!file) {
    if (file.status == NC_EHDFERR && !printer.is_exhaustive)
      hdf5::remark_on_unreadable_objects(path);
    return printer.finish(Outcome::rejected, nc_strerror(file.status));
  }
  Content content{path, *file, printer};
  const Outcome walked = walk(*file, content);
  return printer.finish(walked, content.error);
}

}  // namespace scifuzz::netcdf
