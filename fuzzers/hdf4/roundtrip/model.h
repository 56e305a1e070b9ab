// What the one object of a round trip should hold. Each kind of object is seen as an array.
#pragma once

#include <map>

#include "oracle/expectation.h"
#include "oracle/request.h"

namespace scifuzz::hdf4::roundtrip {

inline constexpr const char* object_name = "data";

// Witnesses store these by number. An image's axes are rows, columns and components. A table, or
// Vdata, has records, fields, and the items of a field.
enum class Kind { dataset, image, table };

// A part of the array, and its order in memory.
struct Access {
  values::Request part;
  std::uint64_t interlace = 0;  // as the library numbers them for that kind

  [[nodiscard]] Extents position(Kind kind, std::uint64_t index) const;
};

struct Model {
  struct Attribute {
    values::Element type;
    std::vector<values::Value> values;
  };

  Kind kind = Kind::dataset;
  values::Element type = values::Element::int8;
  bool is_little_endian = false;
  bool grows = false;  // along the first axis
  bool is_chunked = false;
  std::string coder;            // such as "deflate", or empty
  std::uint64_t interlace = 0;  // in which the library takes an image's pixels
  bool was_reopened = false;
  // These two are set where an image's first write is known to go wrong.
  bool began_with_strides = false;
  bool began_after_reopening = false;
  unsigned writes = 0;
  Extents shape;
  Extents limits;
  std::vector<values::Expected> cells;  // in the shape of `limits`
  std::vector<bool> is_written;
  std::map<std::string, Attribute> attributes;

  [[nodiscard]] bool is_a_little_endian_image() const {
    return kind == Kind::image && is_little_endian && values::traits(type).size > 1;
  }
  // Adds the kind of object to what went wrong: "HDF4: ... for a chunked dataset with deflate".
  // Findings and known_faults.txt hold these signatures, so their wording is a stored format.
  [[nodiscard]] std::string signature_of(const std::string& symptom) const;
};

}  // namespace scifuzz::hdf4::roundtrip
