#pragma once

#include <map>

#include "oracle/choices.h"
#include "oracle/expectation.h"

namespace scifuzz::hdf5::roundtrip {

inline constexpr const char* dataset_name = "data";

inline constexpr const char* resized_copy_is_lost =
    "HDF5: a copied dataset with shared messages is lost once it is resized";

// What the one dataset of a round trip should hold.
struct Model {
  struct Given {
    values::Element type;
    values::Value value;
    bool by_a_miscounted_union;
  };

  struct Attribute {
    std::string name;
    values::Element type;
    std::vector<values::Value> values;
  };

  values::Element type = values::Element::int8;
  std::string layout;            // such as "chunked"
  std::string filter;            // the one that looks into the values, if any
  bool has_plain_edges = false;  // whose chunks skip the filters
  bool has_filters = false;
  bool is_shifted_to_the_top = false;  // an integer of fewer bits, which end at the highest
  bool needs_full_width = false;       // under scale-offset
  bool is_foreign = false;             // its type in the file, see new_type()
  Extents chunk;
  bool is_one_chunk = false;  // and can never be more
  bool was_emptied = false;   // where that is known to go wrong
  bool has_own_fill = false;
  Extents shape;
  Extents limits;                           // beyond which it is never resized
  std::vector<values::Expected> cells;      // in the shape of `limits`
  std::vector<std::optional<Given>> given;  // empty where nothing was written
  values::Expected fill;
  std::map<values::Value, std::string> referenced;  // paths, by the value of a reference

  std::vector<Attribute> attributes;  // in the order of their creation
  std::vector<std::string> dropped_names;
  bool tracks_attribute_order = false;
  bool shares_messages = false;
  bool renamed_attribute = false;
  bool was_copied = false;
  bool resized_a_shared_copy = false;  // where that is known to go wrong

  [[nodiscard]] std::uint64_t cell_at(std::uint64_t index) const {
    return values::index_of(values::position_of(index, shape), limits);
  }
};

// For signatures: such as "a chunked dataset with n-bit".
std::string describe_storage(const Model& model);

// The signature of a call that fails. `selection` is its kind, or empty for a call without one.
std::string describe_failure(const Model& model, const std::string& call,
                             const std::string& selection);

// Writes the valid file that the choices describe. Empty where the library refuses the combination
// of layout, filters and type. Throws values::WriteFault. With `flushed` it flushes the
// file before the last close, and then calls that.
std::optional<Model> write_file(values::Choices& choices, const std::string& path,
                                const std::function<void()>& flushed = {});

// As values::converted(), for a library that clips and reports nothing.
values::Expected converted(const values::Expected& value, values::Element from, values::Element to);

}  // namespace scifuzz::hdf5::roundtrip
