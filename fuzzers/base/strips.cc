#include "base/strips.h"

#include <algorithm>
#include <utility>

#include "base/bytes.h"

namespace scifuzz {

Strips::Strips(Extents shape, std::uint64_t max_elements)
    : shape_(std::move(shape)),
      step_(shape_.size()),
      start_(shape_.size()),
      done_(element_count(shape_) == 0) {
  std::uint64_t room = max_elements;
  for (std::size_t axis = shape_.size(); axis-- > 0;) {
    step_[axis] = std::max<std::uint64_t>(1, std::min(room, shape_[axis]));
    room /= step_[axis];
  }
}

Slab Strips::current() const {
  Slab slab{start_, step_};
  for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
    slab.count[axis] = std::min(step_[axis], shape_[axis] - start_[axis]);
  }
  return slab;
}

void Strips::advance() {
  for (std::size_t axis = shape_.size(); axis-- > 0;) {
    if (shape_[axis] - start_[axis] > step_[axis]) {
      start_[axis] += step_[axis];
      return;
    }
    start_[axis] = 0;
  }
  done_ = true;
}

void Strips::skip_to_last() {
  for (std::size_t axis = 0; axis < shape_.size(); ++axis) {
    start_[axis] = (shape_[axis] - 1) / step_[axis] * step_[axis];
  }
  done_ = false;
}

}  // namespace scifuzz
