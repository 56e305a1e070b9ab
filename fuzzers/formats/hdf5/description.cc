// The rules that tie an object's messages to each other.
#include <algorithm>

#include "formats/hdf5/parser.h"

namespace scifuzz::hdf5::map {
namespace {

std::vector<Stated> factors_of(const Space& space, const Type& type) {
  std::vector<Stated> factors = space.extents;
  factors.push_back(type.size);
  return factors;
}

std::size_t unlimited_axes(const Space& space) {
  return static_cast<std::size_t>(
      std::count_if(space.limits.begin(), space.limits.end(),
                    [](const Stated& limit) { return limit.value == unlimited; }));
}

// What the filter learns of the dataset when that is created.
void check_filter(MapDraft& draft, const Filter& filter, const Type& type,
                  const Chunking& chunking) {
  const Rule& own = "filter.parameters"_rule;
  const Rule& shared = "filter.dataset"_rule;
  const std::vector<Stated>& values = filter.parameters;
  const std::uint64_t elements = chunking.bytes / type.size.value;
  switch (filter.id.value) {
    case Filter::deflate:
      if (draft.require(own, filter.count, 1)) draft.require(own, values[0], 0, 9);
      break;
    case Filter::shuffle:
      // It is skipped for variable-length values, and told their size in memory.
      if (!type.holds_heap_ids && draft.require(own, filter.count, 1))
        draft.require_equal(shared, values[0], type.size);
      break;
    case Filter::szip:
      if (type.holds_heap_ids || !draft.require(own, filter.count, 4)) break;
      draft.require_that(own, values[1].value % 2 == 0 && values[1].value - 2 <= 30, values[1],
                         "an even number of 2 to 32", 8);
      draft.require(own, values[2], 1, 64);
      draft.require(own, values[3], 1, 4096);
      break;
    case Filter::n_bit:
      if (type.holds_heap_ids || !draft.require(own, filter.count, 3, 4096)) break;
      draft.require_equal(own, values[0], filter.count);
      draft.require(shared, values[2], elements);
      if (values.size() < 5) break;
      draft.require(own, values[3], 1, 4);
      draft.require_equal(shared, values[4], type.size);
      if (values[3].value != 1 || !draft.require(own, filter.count, 8)) break;
      draft.require(own, values[6], 1, unlimited);
      draft.require_within(own, values[7], values[6], values[4], 8);
      break;
    case Filter::scale_offset:
      if (type.holds_heap_ids || !draft.require(own, filter.count, 20)) break;
      draft.require(own, values[0], 0, 2);
      draft.require(shared, values[2], elements);
      draft.require(shared, values[3], type.kind == Class::floating ? 1 : 0);
      draft.require_equal(shared, values[4], type.size);
      for (const std::size_t flag : {5UL, 6UL, 7UL}) draft.require(own, values[flag], 0, 1);
      break;
    default: break;
  }
}

void check_index(MapDraft& draft, const Chunking& chunking) {
  const Storage& storage = chunking.storage;
  const std::size_t growing = unlimited_axes(*chunking.space);
  const bool is_filtered = !chunking.filters.empty();
  const auto require = [&](bool holds, std::string_view wanted) {
    if (draft.require_that("index.kind"_rule, holds, storage.index, wanted)) return;
    for (std::size_t axis = 0; axis < chunking.space->extents.size(); ++axis)
      draft.blame_too(chunking.space->limit(axis));
  };
  switch (storage.index.value) {
    case Storage::single:
      require(chunking.count(true) <= 1, "one for more than a single chunk");
      draft.require_that("index.kind"_rule, is_filtered == ((storage.flags.value & 2) != 0),
                         storage.flags, "flags that say whether the chunk is filtered");
      break;
    case Storage::implicit:
      require(growing == 0 && !is_filtered, "one for a dataset that grows or has filters");
      break;
    case Storage::fixed: require(growing == 0, "one for a dataset that grows"); break;
    case Storage::extensible:
      require(growing == 1, "one for other than one unlimited dimension");
      break;
    default: break;
  }
}

void check_chunks(MapDraft& draft, const Object& dataset, const Type& type) {
  const Storage& storage = dataset.storage[0];
  const Space& space = *dataset.space;
  if (!draft.require("chunk.rank"_rule, storage.chunk_rank,
                     std::max<std::uint64_t>(space.rank.value, 1) + 1))
    return draft.blame_too(space.rank, storage.chunk_rank.value - 1, storage.chunk_rank.value - 1);
  if (!draft.require("chunk.rank"_rule, space.rank, 1, highest_rank) ||
      !draft.require_equal("chunk.element"_rule, storage.chunk.back(), type.size))
    return;
  const Chunking chunking{dataset, &type};
  if (chunking.bytes == 0) return;
  const std::uint64_t most = storage.version.value < 5 ? 0xffffffff : unlimited / 2;
  for (std::size_t axis = 0; axis < space.extents.size(); ++axis) {
    const Stated& extent = storage.chunk[axis];
    const auto is_larger = [&](const Stated& other) { return other.value > extent.value; };
    if (chunking.bytes > most &&
        std::none_of(storage.chunk.begin(), storage.chunk.end() - 1, is_larger))
      return void(draft.require_that("chunk.large"_rule, false, extent, "less", 1));
    if (space.extents[axis].value != 0)
      draft.require_within("chunk.maximum"_rule, {}, extent, space.limit(axis));
  }
  check_index(draft, chunking);
  // Of two filters of one kind, only the first learns of the dataset.
  std::set<std::uint64_t> kinds;
  for (const Filter& filter : chunking.filters) {
    if (kinds.insert(filter.id.value).second) check_filter(draft, filter, type, chunking);
  }
}

void check_one_piece(MapDraft& draft, const Object& dataset, const Type& type) {
  const Storage& storage = dataset.storage[0];
  const Space& space = *dataset.space;
  const bool is_external = dataset.has(Message::external_files);
  for (std::size_t axis = 0; axis < space.limits.size() && !is_external; ++axis) {
    if (space.limits[axis].value > space.extents[axis].value)
      draft.require_equal("layout.growth"_rule, space.limits[axis], space.extents[axis]);
  }
  const std::uint64_t bytes = saturating_multiply(space.elements(), type.size.value);
  if (is_external) {
    draft.require("external.slots"_rule, dataset.external_size, bytes, unlimited);
  } else if (space.is_null) {
    draft.require("layout.size"_rule, storage.size, 0);
  } else if (storage.size && (storage.address || storage.kind.value == compact)) {
    draft.require_product("layout.size"_rule, factors_of(space, type), storage.size);
  }
}

}  // namespace

Chunking::Chunking(const Object& dataset, const Type* own_type)
    : storage(dataset.storage[0]),
      space(dataset.space != nullptr && dataset.space->extents.size() + 1 == storage.chunk.size()
                ? dataset.space
                : nullptr),
      type(own_type),
      bytes(storage.chunk_bytes()) {
  if (dataset.pipeline != nullptr) filters = dataset.pipeline->filters;
}

std::uint64_t Chunking::count(bool at_the_most) const {
  std::uint64_t chunks = 1;
  for (std::size_t axis = 0; space != nullptr && bytes != 0 && axis < space->extents.size();
       ++axis) {
    const Stated& extent = at_the_most ? space->limit(axis) : space->extents[axis];
    chunks = saturating_multiply(chunks, divide_up(extent.value, storage.chunk[axis].value));
  }
  return chunks;
}

// An array runs over the greatest shape, and most slowly along the unlimited axis.
Chunking::Position Chunking::position_in_array(std::uint64_t place) const {
  Position position(space->extents.size());
  std::size_t slowest = 0;
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    if (space->limit(axis).value == unlimited) slowest = axis;
  }
  for (std::size_t axis = position.size(); axis-- > 0;) {
    const std::uint64_t chunks = divide_up(space->limit(axis).value, storage.chunk[axis].value);
    if (axis == slowest || chunks == 0) continue;
    position[axis] = place % chunks;
    place /= chunks;
  }
  if (!position.empty()) position[slowest] = place;
  return position;
}

std::uint64_t Chunking::used_bytes(const Position& position) const {
  std::vector<std::uint64_t> extents;
  std::vector<std::uint64_t> used;
  for (std::size_t axis = 0; axis < std::min(position.size(), space->extents.size()); ++axis) {
    const std::uint64_t own = extents.emplace_back(storage.chunk[axis].value);
    const std::uint64_t whole = space->extents[axis].value;
    used.push_back(
        std::min(own, whole - std::min(whole, saturating_multiply(position[axis], own))));
  }
  return saturating_multiply(elements_up_to_the_last(used, extents), storage.chunk.back().value);
}

bool check_dataset(MapDraft& draft, const Object& dataset, const Type& type) {
  const std::uint64_t errors = draft.errors();
  const Stated& kind = dataset.storage[0].kind;
  for (const Content* fill : dataset.fill_values) {
    if (fill->size.value != 0) draft.require_equal("fill_value.size"_rule, fill->size, type.size);
  }
  if (dataset.pipeline != nullptr && !dataset.pipeline->filters.empty())
    draft.require("filter.layout"_rule, kind, chunked);
  if (dataset.has(Message::external_files)) draft.require("external.slots"_rule, kind, contiguous);
  if (kind.value == chunked) check_chunks(draft, dataset, type);
  if (kind.value <= contiguous) check_one_piece(draft, dataset, type);
  return draft.errors() == errors;
}

// A message may have more room than it needs.
bool check_attribute(MapDraft& draft, const Content& attribute, const Type& type) {
  const Space& space = *attribute.space;
  const std::uint64_t room = attribute.values.size;
  if (saturating_multiply(space.elements(), type.size.value) <= room) return true;
  return draft.require_product("attribute.values"_rule, factors_of(space, type), {{}, room}, room);
}

}  // namespace scifuzz::hdf5::map
