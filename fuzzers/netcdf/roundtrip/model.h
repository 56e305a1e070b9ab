// What the file of a round trip should hold.
#pragma once

#include <algorithm>
#include <deque>

#include "netcdf/api/access.h"
#include "oracle/expectation.h"

namespace scifuzz::netcdf::roundtrip {

using values::Element;
using values::Expected;
using values::Request;

inline constexpr const char* longest_name_lost = "a name of the greatest length is lost";

enum class Kind { cdf1, cdf2, cdf5, netcdf4, netcdf4_classic, nczarr };

struct Attribute {
  std::string name;
  Element type;
  std::vector<Expected> values;
  bool is_in_file = false;  // under this name, and perhaps with an older value
  bool is_changed = true;   // since the definitions last ended
};

// Names are as they must come back, in NFC.
struct Group {
  Group* parent;
  std::string name;
  Id id;
  std::vector<Attribute> attributes = {};

  [[nodiscard]] std::string path() const {
    return parent == nullptr ? "/" : (parent->parent == nullptr ? "" : parent->path()) + '/' + name;
  }
  [[nodiscard]] bool is_within(const Group& other) const {
    return this == &other || (parent != nullptr && parent->is_within(other));
  }
};

struct Dimension {
  Group* group;
  std::string name;
  Id id;
  bool unlimited;
  std::uint64_t limit;  // beyond which the recipe never writes
  std::uint64_t length;
  bool is_in_file = false;  // the definitions have ended since
};

struct Quantization {
  int mode = NC_NOQUANTIZE;
  int digits = 0;  // binary ones for NC_QUANTIZE_BITROUND
};

struct Variable {
  Group* group = nullptr;
  std::string name;
  Id id;
  Element type = Element::int8;
  Element source = Element::int8;  // the type in memory, which a classic file may lack
  bool holds_times = false;
  std::optional<values::Value> fill;
  Quantization quantization;
  bool is_big_endian = false;
  bool has_checksum_and_szip = false;
  bool was_reopened = false;
  bool is_in_file = false;
  bool has_values_in_file = false;  // the definitions have ended since a write
  std::uint64_t read_seed = 0;
  std::vector<Dimension*> dimensions;
  std::vector<Attribute> attributes;

  Extents limits;
  Extents written;              // the extent that writes have reached, and all of a fixed dimension
  std::vector<Expected> cells;  // in the shape of `limits`
  std::vector<bool> is_written;
  std::vector<bool> is_written_after_reopening;

  // The library maps only its own types.
  void suit(Request& request) const {
    if (request.way == Request::Way::mapped && type > Element::string)
      request.way = Request::Way::strided;
  }

  [[nodiscard]] Extents shape() const {
    Extents lengths;
    for (const Dimension* dimension : dimensions) lengths.push_back(dimension->length);
    return lengths;
  }
};

template <typename Items>
bool has_name(const Items& items, const Group* group, const std::string& name) {
  return std::any_of(items.begin(), items.end(),
                     [&](const auto& item) { return item.group == group && item.name == name; });
}

struct Model {
  Kind kind = Kind::cdf1;
  std::deque<Group> groups;
  std::deque<Dimension> dimensions;
  std::deque<Variable> variables;

  // In netCDF-4 a dimension and the variable of its name share one HDF5 dataset. After a step that
  // is known to lose track of it, the next three say which changes there have been.
  bool has_lost_track = false;
  bool renamed_coordinate = false;
  bool added_coordinate = false;  // to a dimension that was in the file
  bool renamed_other = false;     // a variable or a dimension
  bool renamed_attribute = false;
  bool renamed_group = false;

  [[nodiscard]] bool is_a_store() const { return kind == Kind::nczarr; }
  [[nodiscard]] bool is_classic() const { return kind < Kind::netcdf4; }
  [[nodiscard]] bool is_hdf5() const { return !is_classic() && !is_a_store(); }
  [[nodiscard]] bool is_enhanced() const { return kind == Kind::netcdf4; }
  [[nodiscard]] bool has_groups() const { return is_enhanced() || is_a_store(); }
  [[nodiscard]] bool has_wide_types() const { return kind == Kind::cdf5 || has_groups(); }

  // These changes have faults with many faces in netCDF-4, which one ending of their signatures
  // gathers. Empty unless such a fault was provoked.
  [[nodiscard]] std::string after_redefining() const {
    if (!has_lost_track) return {};
    if (renamed_coordinate) return " after a coordinate was renamed";
    if (renamed_other) return " after a variable or a dimension was renamed";
    return added_coordinate ? " after a stored dimension got its coordinate" : "";
  }

  // The definitions have ended.
  void note_stored() {
    const auto note = [](std::vector<Attribute>& attributes) {
      for (Attribute& attribute : attributes) {
        attribute.is_in_file = true;
        attribute.is_changed = false;
      }
    };
    for (Dimension& dimension : dimensions) dimension.is_in_file = true;
    for (Group& group : groups) note(group.attributes);
    for (Variable& variable : variables) {
      variable.is_in_file = true;
      variable.has_values_in_file = std::ranges::count(variable.is_written, true) != 0;
      note(variable.attributes);
    }
  }

  // The start of a signature, since the families share little code.
  [[nodiscard]] std::string family() const {
    return is_a_store() ? "NCZarr: " : is_hdf5() ? "netCDF-4: " : "netCDF-3: ";
  }
};

}  // namespace scifuzz::netcdf::roundtrip
