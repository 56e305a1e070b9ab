// HDF5's calls, made so that they appear in the transcript.
#pragma once

#include "base/strips.h"
#include "hdf5/api/handle.h"
#include "oracle/element.h"
#include "oracle/transcript.h"

// Whether a call that returns a status succeeds.
#define TRY(function, ...) (CALL_INTO("status = ", function, __VA_ARGS__) >= 0)

// The Id that a call returns, under a fresh name with this stem.
#define MAKE(stem, function, ...)     \
  scifuzz::hdf5::roundtrip::Id::make( \
      stem, [&](const std::string& prefix) { return CALL_INTO(prefix, function, __VA_ARGS__); })

namespace scifuzz::hdf5::roundtrip {

struct Id {
  Handle handle;
  std::string text;

  [[nodiscard]] hid_t id() const { return *handle; }
  explicit operator bool() const { return static_cast<bool>(handle); }

  template <typename Call>
  static Id make(std::string_view stem, Call call) {
    std::string name = values::fresh_name(stem);
    return {Handle{call("hid_t " + name + " = ")}, name};
  }
};

inline values::Term<std::vector<hsize_t>> sizes(const Extents& extents) {
  return values::array_term<hsize_t>("hsize_t", extents);
}

inline Id new_space(const Extents& shape) {
  return shape.empty() ? MAKE("space", H5Screate, NAMED(H5S_SCALAR))
                       : MAKE("space", H5Screate_simple, shape.size(), sizes(shape), nullptr);
}

// The type as it is in memory. With `foreign`, one that needs a conversion: big-endian, packed or
// padded with spaces.
Id new_type(values::Element element, bool foreign = false);

}  // namespace scifuzz::hdf5::roundtrip
