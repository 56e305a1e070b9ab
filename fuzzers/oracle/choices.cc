#include "oracle/choices.h"

#include <algorithm>
#include <random>

#include "oracle/numbers.h"

namespace scifuzz::values {

Buffer bytes_from_seed(std::uint64_t seed) {
  std::minstd_rand random{static_cast<std::uint32_t>(seed + 1)};
  Buffer bytes(512);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random() >> 8);
  return bytes;
}

bool Choices::next_step() {
  const Bytes taken = rest_.first(std::min(rest_.size(), step_.size()));
  rest_ = rest_.subspan(taken.size());
  // The provider takes numbers from the end.
  std::fill(std::copy(taken.begin(), taken.end(), step_.rbegin()), step_.rend(), 0);
  bytes_.emplace(step_.data(), step_.size());
  return !taken.empty();
}

Request Choices::request(const Extents& shape) {
  using enum Request::Way;
  Request chosen = Request::whole(shape);
  chosen.way = one_of({slab, slab, strided, strided, single, mapped});
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const std::uint64_t start = chosen.start[axis] = one_in(2) ? below(shape[axis]) : 0;
    if (chosen.way == strided || chosen.way == mapped) chosen.stride[axis] = between(1, 4);
    const std::uint64_t most = (shape[axis] - start - 1) / chosen.stride[axis] + 1;
    chosen.count[axis] = chosen.way == single ? 1 : one_in(2) ? most : between(1, most);
  }
  return chosen;
}

std::vector<Value> Choices::values(Element type, std::uint64_t count) {
  enum class Pattern { counting, edges, random };
  const Pattern pattern =
      one_of({Pattern::counting, Pattern::counting, Pattern::edges, Pattern::random});
  const std::uint64_t first = below(256);
  std::minstd_rand random{static_cast<std::uint32_t>(first + 1)};
  std::vector<Value> all;
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t counted = (first + index) % 120 + 1;
    if (pattern == Pattern::random) {
      const Value bits = random() * 0x9e3779b97f4a7c15;
      all.push_back(bits >> (64 - 8 * std::min(traits(type).size, sizeof bits)));
    } else if (!is_number(type)) {
      all.push_back(pattern == Pattern::counting ? counted : index % 2 * 63);
    } else {
      all.push_back(pattern == Pattern::counting ? convert(counted, type).value
                                                 : edge_value(type, first + index));
    }
  }
  return all;
}

}  // namespace scifuzz::values
