#include "netcdf/inspect/view.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <map>

#include "hdf5/api/space.h"
#include "hdf5/inspect/stored_values.h"
#include "netcdf/api/access.h"
#include "netcdf/inspect/as_hdf5.h"
#include "netcdf/inspect/classic_extent.h"
#include "netcdf/walk/walk.h"
#include "oracle/numbers.h"
#include "protocol/status.h"
#include "runtime/tool.h"

namespace scifuzz::netcdf {
namespace {

constexpr std::uint64_t most_values_shown = 5000;

std::string type_name(int group, nc_type type) {
  constexpr std::array atomic{"NC_BYTE",  "NC_CHAR",   "NC_SHORT",  "NC_INT",
                              "NC_FLOAT", "NC_DOUBLE", "NC_UBYTE",  "NC_USHORT",
                              "NC_UINT",  "NC_INT64",  "NC_UINT64", "NC_STRING"};
  constexpr std::array classes{"NC_VLEN", "NC_OPAQUE", "NC_ENUM", "NC_COMPOUND"};
  if (type >= NC_BYTE && type <= NC_STRING) return atomic[static_cast<std::size_t>(type - NC_BYTE)];
  int found = 0;
  if (nc_inq_user_type(group, type, nullptr, nullptr, nullptr, nullptr, &found) != NC_NOERR) {
    return "type" + std::to_string(type);
  }
  if (found < NC_VLEN || found > NC_COMPOUND) return "class" + std::to_string(found);
  return classes[static_cast<std::size_t>(found - NC_VLEN)];
}

std::string list(const std::vector<std::string>& items, std::string_view separator = ",") {
  return items.empty() ? "-" : joined(items, separator);
}

class View : public Visitor {
 public:
  View(const std::string& path, const File& file)
      : Visitor(archive_budget),
        as_hdf5_(path, file),
        extent_(path, file),
        size_(std::filesystem::file_size(path)) {}

  Visit group(const Group& group) override {
    groups_.push_back({printable(group.path)});
    return Visit::read;
  }

  Visit dimension(const Group& /*group*/, const Dimension& dimension) override {
    groups_.back().dimensions[dimension.id] = line(
        "D", dimension.name, {std::to_string(dimension.length), dimension.unlimited ? "1" : "0"});
    if (dimension.unlimited) unlimited_.push_back(dimension.id);
    return Visit::read;
  }

  Visit variable(const Group& group, const Variable& variable) override {
    unmeasured_variable(group, variable);
    const std::optional<values::Element> type = number_type(variable.type);
    if (!type || element_count(variable.shape) > most_values_shown) return Visit::read;
    const hdf5::Handle dataset = as_hdf5_.open(group, variable);
    if (const auto obstacle = obstacle_to_showing(variable, dataset)) {
      remark(group.path_of(variable.name), "no values: " + *obstacle);
    } else if (const auto numbers = read(group, variable, *type)) {
      values_ += line("X", variable.name, {list(*numbers, " ")});
      if (dataset) hdf5::remark_on_default_zeros(*dataset, group.path_of(variable.name));
    } else {
      remark(group.path_of(variable.name), "no values: " + last_reason());
    }
    return Visit::read;
  }

  void unmeasured_variable(const Group& group, const Variable& variable) override {
    std::vector<std::string> names;
    std::vector<std::string> lengths;
    for (const int dimension : variable.dimensions) {
      Name name{};
      std::size_t length = 0;
      const bool known = nc_inq_dim(group.id, dimension, name.data(), &length) == NC_NOERR;
      names.push_back(known ? printable(name.data()) : "?");
      lengths.push_back(known ? std::to_string(length) : "?");
    }
    groups_.back().variables +=
        line("V", variable.name, {type_name(group.id, variable.type), list(names), list(lengths)});
  }

  void failure(const char* function, int status) override {
    if (error_.empty()) error_ = std::string(function) + " failed: " + std::to_string(status);
  }

  Outcome print(const Outcome& walked) {
    if (walked.skipped != 0) error_ = "child failed: groups are nested too deeply";
    if (!error_.empty()) {
      emit_line({"ERROR", error_});
      return Outcome::rejected;
    }
    for (const GroupLines& group : groups_) {
      emit("G\t" + group.path + '\n');
      for (const auto& [id, text] : group.dimensions) emit(text);
      emit(group.variables);
    }
    emit(values_);
    return walked;
  }

 private:
  struct GroupLines {
    std::string path;
    std::map<int, std::string> dimensions = {};
    std::string variables = {};
  };

  [[nodiscard]] std::string line(const std::string& kind, const std::string& name,
                                 const std::vector<std::string>& rest) const {
    return kind + '\t' + groups_.back().path + '\t' + printable(name) + '\t' + joined(rest, "\t") +
           '\n';
  }

  // The library would give numbers for these, which are not in the file.
  [[nodiscard]] std::optional<std::string> obstacle_to_showing(const Variable& variable,
                                                               const hdf5::Handle& dataset) const {
    if (extent_.needed_for(variable.id) > size_) return "the file ends before they do";
    if (!dataset) return {};
    if (auto obstacle = hdf5::obstacle_to_reading(*dataset)) return obstacle;
    hdf5::Unwritten unwritten{*dataset};
    if (unwritten.is_all()) return std::string("it is ") + hdf5::never_written;
    const auto space = hdf5::Space::describe(H5Dget_space(*dataset));
    // netCDF-C pads a variable that is shorter than its dimension, even one without a fill value.
    if (space && space->elements < element_count(variable.shape) &&
        !hdf5::is_always_filled(*dataset))
      return std::string("some are ") + hdf5::never_written;
    for (std::uint64_t index = 0; space && index < std::min(space->elements, most_values_shown);
         ++index) {
      if (unwritten.has(values::position_of(index, space->shape)))
        return std::string("some are ") + hdf5::never_written;
    }
    return {};
  }

  // Where a variable has less than an unlimited dimension other than its first, netCDF-C puts the
  // fill values in the wrong places. It gets a single row right.
  [[nodiscard]] std::uint64_t safe_read_size(const Variable& variable) const {
    const bool grows_within =
        variable.dimensions.size() > 1 &&
        std::find_first_of(variable.dimensions.begin() + 1, variable.dimensions.end(),
                           unlimited_.begin(), unlimited_.end()) != variable.dimensions.end();
    return grows_within ? variable.shape.back() : most_values_shown;
  }

  // In the variable's own type, since the library's conversion would quantize the values again.
  [[nodiscard]] std::optional<std::vector<std::string>> read(const Group& group,
                                                             const Variable& variable,
                                                             values::Element type) const {
    std::vector<std::string> numbers;
    const std::size_t size = values::traits(type).size;
    for (Strips strips{variable.shape, safe_read_size(variable)}; !strips.done();
         strips.advance()) {
      const auto request = values::Request::of(strips.current());
      Buffer bytes(request.size() * size);
      if (!is_fine(get_values({group.id, {}}, {variable.id, {}}, request, {{bytes.data()}, {}}))) {
        return {};
      }
      for (std::size_t offset = 0; offset < bytes.size(); offset += size) {
        numbers.push_back(
            python_repr(static_cast<double>(values::number_at(type, &bytes[offset]))));
      }
    }
    return numbers;
  }

  AsHdf5 as_hdf5_;
  ClassicExtent extent_;
  std::uint64_t size_;
  std::vector<GroupLines> groups_;
  std::vector<int> unlimited_;
  std::string values_;
  std::string error_;
};

}  // namespace

std::string python_repr(double number) {
  if (std::isnan(number)) return "nan";
  if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
  const double size = std::fabs(number);
  const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                            is_plain ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
  const std::string text{digits.data(), end};
  return is_plain && text.find('.') == std::string::npos ? text + ".0" : text;
}

Outcome view(const std::string& path) {
  const Opened file = File::open_path(path);
  if (!file) {
    emit_line({"ERROR", nc_strerror(file.status)});
    if (file.status == NC_EHDFERR) hdf5::remark_on_unreadable_objects(path);
    return Outcome::rejected;
  }
  View visitor{path, *file};
  return visitor.print(walk(*file, visitor));
}

}  // namespace scifuzz::netcdf
