#include "hdf5/roundtrip/selection.h"

#include <algorithm>
#include <numeric>

namespace scifuzz::hdf5::roundtrip {
namespace {

using Operation = Hyperslab::Operation;
using values::Choices;

values::Term<H5S_seloper_t> operator_for(Operation operation) {
  switch (operation) {
    case Operation::set: return NAMED(H5S_SELECT_SET);
    case Operation::either: return NAMED(H5S_SELECT_OR);
    case Operation::both: return NAMED(H5S_SELECT_AND);
    case Operation::exactly_one: return NAMED(H5S_SELECT_XOR);
    default: return NAMED(H5S_SELECT_NOTB);
  }
}

bool combine(Operation operation, bool before, bool here) {
  switch (operation) {
    case Operation::set: return here;
    case Operation::either: return before || here;
    case Operation::both: return before && here;
    case Operation::exactly_one: return before != here;
    default: return before && !here;
  }
}

Hyperslab choose_hyperslab(Choices& choices, const Extents& shape, Operation operation) {
  Hyperslab slab{operation, {}, {}, {}, {}};
  for (const std::uint64_t length : shape) {
    const std::uint64_t start = choices.one_in(2) ? choices.below(length) : 0;
    const std::uint64_t block = choices.between(1, std::min<std::uint64_t>(length - start, 3));
    const std::uint64_t stride = block + choices.below(3);
    const std::uint64_t most = (length - start - block) / stride + 1;
    slab.start.push_back(start);
    slab.stride.push_back(stride);
    slab.count.push_back(choices.one_in(2) ? choices.between(1, most) : most);
    slab.block.push_back(block);
  }
  return slab;
}

// Distinct ones, in no particular order.
std::vector<Extents> choose_points(Choices& choices, const Extents& shape, std::uint64_t count) {
  const std::uint64_t size = element_count(shape);
  const std::uint64_t first = choices.below(size);
  std::uint64_t step = choices.between(1, size);
  while (std::gcd(step, size) != 1) ++step;
  std::vector<Extents> points;
  points.reserve(std::min(count, size));
  for (std::uint64_t index = 0; index < std::min(count, size); ++index) {
    points.push_back(values::position_of((first + index * step) % size, shape));
  }
  return points;
}

Selection choose_in_file(Choices& choices, const Extents& shape) {
  Selection selection{shape};
  const std::uint64_t kind = shape.empty() ? 0 : choices.below(6);
  if (kind == 5) selection.points = choose_points(choices, shape, choices.between(1, 12));
  if (kind == 0 || kind == 5) return selection;
  selection.hyperslabs.push_back(choose_hyperslab(choices, shape, Operation::set));
  for (std::uint64_t more = 2; more < kind; ++more) {
    const auto operation = static_cast<Operation>(choices.between(1, 4));
    selection.hyperslabs.push_back(choose_hyperslab(choices, shape, operation));
  }
  return selection;
}

std::uint64_t choose_divisor(Choices& choices, std::uint64_t number) {
  std::uint64_t divisor = choices.between(1, number);
  while (number % divisor != 0) --divisor;
  return divisor;
}

// Strided blocks of `size` elements in all, in a space of any rank.
Selection choose_blocks(Choices& choices, std::uint64_t size) {
  Selection selection{{}, {Hyperslab{}}};
  Hyperslab& slab = selection.hyperslabs[0];
  for (std::uint64_t axes = choices.between(1, 3); axes > 0; --axes) {
    const std::uint64_t length = axes == 1 ? size : choose_divisor(choices, size);
    size /= length;
    slab.block.push_back(choose_divisor(choices, length));
    slab.count.push_back(length / slab.block.back());
    slab.stride.push_back(slab.block.back() + choices.below(2));
    slab.start.push_back(choices.below(2));
    selection.shape.push_back(slab.start.back() + (slab.count.back() - 1) * slab.stride.back() +
                              slab.block.back() + choices.below(2));
  }
  return selection;
}

// The same pattern as in the file, moved, and perhaps under one more axis.
Selection shifted(Choices& choices, Selection selection) {
  // NOLINTNEXTLINE(modernize-loop-convert): the slabs need the index too.
  for (std::size_t axis = 0; axis < selection.shape.size(); ++axis) {
    const std::uint64_t shift = choices.below(2);
    selection.shape[axis] += shift;
    for (Hyperslab& slab : selection.hyperslabs) slab.start[axis] += shift;
  }
  if (!choices.one_in(3)) return selection;
  selection.shape.insert(selection.shape.begin(), 2);
  for (Hyperslab& slab : selection.hyperslabs) {
    for (Extents* part : {&slab.start, &slab.stride, &slab.count, &slab.block}) {
      part->insert(part->begin(), 1);
    }
  }
  return selection;
}

Selection choose_in_memory(Choices& choices, const Selection& in_file) {
  const std::uint64_t size = in_file.indexes().size();
  const std::uint64_t kind = size == 0 ? 0 : choices.below(6);
  if (kind == 1 && !in_file.hyperslabs.empty()) return shifted(choices, in_file);
  if (kind == 2 || kind == 3) return choose_blocks(choices, size);
  if (kind == 4) {
    const Extents shape{2, size / 2 + 1};
    return {shape, {}, choose_points(choices, shape, size)};
  }
  if (kind == 5 && size > 1) {
    const std::uint64_t first = choices.between(1, size - 1);
    return {{2, size},
            {{Operation::set, {0, size - first}, {1, 1}, {1, first}, {1, 1}},
             {Operation::either, {1, 0}, {1, 1}, {1, 1}, {1, size - first}}}};
  }
  return {{size}};
}

}  // namespace

bool Hyperslab::contains(const Extents& position) const {
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    if (position[axis] < start[axis]) return false;
    const std::uint64_t offset = position[axis] - start[axis];
    const std::uint64_t step = std::min(offset / stride[axis], count[axis] - 1);
    if (offset - step * stride[axis] >= block[axis]) return false;
  }
  return true;
}

std::vector<std::uint64_t> Selection::indexes() const {
  std::vector<std::uint64_t> found;
  found.reserve(points.size());
  for (const Extents& point : points) found.push_back(values::index_of(point, shape));
  const std::uint64_t size = points.empty() ? element_count(shape) : 0;
  Extents position(shape.size());
  for (std::uint64_t index = 0; index < size; ++index) {
    bool selected = true;
    for (const Hyperslab& slab : hyperslabs) {
      selected = combine(slab.operation, selected, slab.contains(position));
    }
    if (selected) found.push_back(index);
    for (std::size_t axis = shape.size(); axis-- > 0 && ++position[axis] == shape[axis];) {
      position[axis] = 0;
    }
  }
  return found;
}

std::string Selection::kind() const {
  if (!points.empty()) return "point";
  return hyperslabs.empty() ? "whole" : hyperslabs.size() == 1 ? "regular" : "combined";
}

std::string Selection::describe() const {
  std::string text = hyperslabs.empty() && points.empty() ? "all " : "";
  for (const Extents& point : points) text += '(' + joined(point) + ") ";
  for (const Hyperslab& slab : hyperslabs) {
    text += operator_for(slab.operation).text + " (start " + joined(slab.start) + "; stride " +
            joined(slab.stride) + "; count " + joined(slab.count) + "; block " +
            joined(slab.block) + ") ";
  }
  return text + "of " + (shape.empty() ? "a scalar" : joined(shape, "x"));
}

bool Selection::apply(const Id& space) const {
  if (!points.empty()) {
    Extents flat;
    for (const Extents& point : points) flat.insert(flat.end(), point.begin(), point.end());
    return TRY(H5Sselect_elements, space, NAMED(H5S_SELECT_SET), points.size(), sizes(flat));
  }
  return std::all_of(hyperslabs.begin(), hyperslabs.end(), [&](const Hyperslab& slab) {
    return TRY(H5Sselect_hyperslab, space, operator_for(slab.operation), sizes(slab.start),
               sizes(slab.stride), sizes(slab.count), sizes(slab.block));
  });
}

// The rank, the numbers of hyperslabs and of points, the shape, and then each of those.
Extents Selection::to_numbers() const {
  Extents numbers{shape.size(), hyperslabs.size(), points.size()};
  const auto add = [&](const Extents& more) {
    numbers.insert(numbers.end(), more.begin(), more.end());
  };
  add(shape);
  for (const Hyperslab& slab : hyperslabs) {
    numbers.push_back(static_cast<std::uint64_t>(slab.operation));
    for (const Extents* part : {&slab.start, &slab.stride, &slab.count, &slab.block}) add(*part);
  }
  for (const Extents& point : points) add(point);
  return numbers;
}

Selection Selection::from_numbers(const Extents& numbers) {
  std::size_t next = 3;
  const auto take = [&] {
    Extents part;
    while (part.size() < numbers.at(0)) part.push_back(numbers.at(next++));
    return part;
  };
  Selection selection{take()};
  while (selection.hyperslabs.size() < numbers.at(1)) {
    selection.hyperslabs.push_back(
        {static_cast<Operation>(numbers.at(next++)), take(), take(), take(), take()});
  }
  while (selection.points.size() < std::min<std::uint64_t>(numbers.at(2), numbers.size())) {
    selection.points.push_back(take());
  }
  return selection;
}

Transfer choose_transfer(Choices& choices, const Extents& shape) {
  Selection in_file = choose_in_file(choices, shape);
  Selection in_memory = choose_in_memory(choices, in_file);
  return {std::move(in_file), std::move(in_memory)};
}

}  // namespace scifuzz::hdf5::roundtrip
