#pragma once

#include <optional>

#include "base/strips.h"
#include "oracle/element.h"

namespace scifuzz::values {

// One way to get at a regular part of an array.
struct Request {
  enum class Way {
    whole,
    slab,
    single,
    strided,
    mapped,  // strided, and with the first axis running fastest in memory
  };

  Way way = Way::slab;
  Extents start = {};
  Extents count = {};
  Extents stride = {};             // ones, unless it is strided or mapped
  std::optional<Element> as = {};  // the type in memory, where that is not the array's own

  static Request whole(const Extents& shape);
  static Request of(const Slab& slab);
  static Request single(const Extents& position);

  [[nodiscard]] std::uint64_t size() const { return element_count(count); }

  // Where in the array the element is that comes at `index` in memory.
  [[nodiscard]] Extents position(std::uint64_t index) const;

  [[nodiscard]] std::uint64_t last(std::size_t axis) const {
    return start[axis] + (count[axis] - 1) * stride[axis];
  }
};

// Such as " as float64 (start 0,2; count 3,1; stride 2,1)", to follow the name of a call.
std::string describe_arguments(const Request& request);

// The row-major index of a position, and back.
std::uint64_t index_of(const Extents& position, const Extents& shape);
Extents position_of(std::uint64_t index, const Extents& shape);

bool is_within(const Extents& position, const Extents& shape);

}  // namespace scifuzz::values
