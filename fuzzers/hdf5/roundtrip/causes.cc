#include "hdf5/roundtrip/causes.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "oracle/numbers.h"

namespace scifuzz::hdf5::roundtrip {
namespace {

using values::Element;

std::set<std::uint64_t> places_along(std::size_t axis, const Selection& selection) {
  std::set<std::uint64_t> places;
  for (const std::uint64_t index : selection.indexes())
    places.insert(values::position_of(index, selection.shape)[axis]);
  return places;
}

// They differ along one axis, where the whole has gaps and goes on after the part has ended.
bool is_an_early_part(const Selection& part, const Selection& whole) {
  int differing_axes = 0;
  bool ends_early = false;
  for (std::size_t axis = 0; axis < whole.shape.size(); ++axis) {
    const std::set<std::uint64_t> some = places_along(axis, part);
    const std::set<std::uint64_t> all = places_along(axis, whole);
    if (some == all) continue;
    ++differing_axes;
    ends_early = !some.empty() && std::ranges::includes(all, some) &&
                 *some.rbegin() < *all.rbegin() && *all.rbegin() - *all.begin() >= all.size();
  }
  return differing_axes == 1 && ends_early;
}

bool truncates_to_zero(Element from, values::Value value, Element to) {
  if (!values::is_number(from) || !values::is_integer(to)) return false;
  const long double number = values::number_of(from, value);
  return number > -1 && number < 0;
}

}  // namespace

bool joins_an_early_part(const Selection& selection) {
  Selection before{selection.shape};
  for (Hyperslab slab : selection.hyperslabs) {
    const Selection earlier = before;
    before.hyperslabs.push_back(slab);
    if (std::exchange(slab.operation, Hyperslab::Operation::set) != Hyperslab::Operation::either)
      continue;
    const Selection added{selection.shape, {slab}};
    if (is_an_early_part(earlier, added) || is_an_early_part(added, earlier)) return true;
  }
  return false;
}

Cause cause_in_selections(const Model& model, const Transfer& transfer) {
  const std::vector<Extents>& points = transfer.file.points;
  if (model.layout == "virtual" && !std::is_sorted(points.begin(), points.end()))
    return "virtual-points-out-of-order";
  return joins_an_early_part(transfer.file) ? "union-miscounted" : nullptr;
}

Cause cause_in_values(const Model& model, const std::vector<values::Expected>& stored) {
  if (model.filter != "scale-offset") return nullptr;
  if (model.is_shifted_to_the_top) return "scale-offset-at-full-width";
  // A chunk may hold any of these, and zeros where nothing has filled it.
  long double lowest = 0;
  long double highest = 0;
  for (const std::vector<values::Expected>* cells : {&stored, &model.cells}) {
    for (const values::Expected& cell : *cells) {
      if (cells == &stored && cell.kind != values::Expected::Kind::value)
        return "scale-offset-at-full-width";
      lowest = std::min(lowest, values::number_of(model.type, cell.value));
      highest = std::max(highest, values::number_of(model.type, cell.value));
    }
  }
  const long double half =
      std::ldexp(1.0L, static_cast<int>(8 * values::traits(model.type).size) - 1);
  return highest - lowest + 2 > half ? "scale-offset-at-full-width" : nullptr;
}

Cause cause_in_resizing(const Model& model, const Extents& shape) {
  if (model.was_copied && model.shares_messages && shape != model.shape)
    return "shared-dataspace-of-a-copy";
  if (model.is_one_chunk && element_count(shape) == 0) return "only-chunk-freed";
  for (std::size_t axis = 0; model.has_filters && model.has_plain_edges && axis < shape.size();
       ++axis) {
    const std::uint64_t length = model.shape[axis];
    const bool completes_an_edge = length % model.chunk[axis] != 0 &&
                                   shape[axis] / model.chunk[axis] > length / model.chunk[axis];
    if (completes_an_edge) return "unwritten-edge-chunk";
  }
  return nullptr;
}

Cause cause_in_read(const Model& model, const Transfer& transfer, bool fails) {
  const std::vector<std::uint64_t> indexes = transfer.file.indexes();
  if (fails) {
    const bool reads_a_gap = std::any_of(indexes.begin(), indexes.end(), [&](std::uint64_t index) {
      return !model.given[model.cell_at(index)];
    });
    return model.has_own_fill && values::holds_pointers(model.type) && reads_a_gap
               ? "unwritten-variable-length"
               : nullptr;
  }
  if (indexes.size() != 1 || !model.is_foreign) return nullptr;
  const std::uint64_t cell = model.cell_at(indexes[0]);
  const std::optional<Model::Given>& given = model.given[cell];
  const bool truncates = transfer.as
                             ? truncates_to_zero(model.type, model.cells[cell].value, *transfer.as)
                             : given && truncates_to_zero(given->type, given->value, model.type);
  return truncates ? "tiny-negative-across-byte-orders" : nullptr;
}

}  // namespace scifuzz::hdf5::roundtrip
