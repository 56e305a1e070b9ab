#include "oracle/request.h"

#include <algorithm>

#include "base/text.h"

namespace scifuzz::values {

Request Request::whole(const Extents& shape) {
  return {Way::whole, Extents(shape.size(), 0), shape, Extents(shape.size(), 1)};
}

Request Request::of(const Slab& slab) {
  return {Way::slab, slab.start, slab.count, Extents(slab.start.size(), 1)};
}

Request Request::single(const Extents& position) {
  const Extents ones(position.size(), 1);
  return {Way::single, position, ones, ones};
}

Extents Request::position(std::uint64_t index) const {
  Extents found = start;
  for (std::size_t step = 0; step < found.size(); ++step) {
    const std::size_t axis = way == Way::mapped ? step : found.size() - 1 - step;
    found[axis] += index % count[axis] * stride[axis];
    index /= count[axis];
  }
  return found;
}

std::string describe_arguments(const Request& request) {
  using enum Request::Way;
  std::string text = request.as ? " as " + std::string(traits(*request.as).name) : "";
  if (request.way == whole || request.start.empty()) return text;
  text += " (start " + joined(request.start);
  if (request.way != single) text += "; count " + joined(request.count);
  if (request.way == strided || request.way == mapped) text += "; stride " + joined(request.stride);
  return text + (request.way == mapped ? "; transposed)" : ")");
}

std::uint64_t index_of(const Extents& position, const Extents& shape) {
  std::uint64_t index = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    index = index * shape[axis] + position[axis];
  }
  return index;
}

Extents position_of(std::uint64_t index, const Extents& shape) {
  Extents position(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0; index /= shape[axis]) {
    position[axis] = index % shape[axis];
  }
  return position;
}

bool is_within(const Extents& position, const Extents& shape) {
  return std::equal(position.begin(), position.end(), shape.begin(), shape.end(), std::less{});
}

}  // namespace scifuzz::values
