#include "formats/grb/array_map.h"

namespace scifuzz::graphblas {
namespace {

using enum FieldKind;

constexpr std::uint64_t indices_at_each_end = 32;
constexpr std::uint64_t largest_dimension = 1ULL << 60;

Stated entry(const MapDraft& draft, const MappedArray& array, std::uint64_t index) {
  const Range place{array.offset + index * array.width, array.width};
  return {place, draft.map.get(draft.file, place), array.name, "index", true};
}

// Returns whether those from `first` up to `end` ascend, and stay below the limit.
bool check_run(MapDraft& draft, const MappedArray& array, std::uint64_t first, std::uint64_t end,
               const Stated& limit, const Rule& within, const Rule& order) {
  std::uint64_t least = 0;
  for (std::uint64_t index = first; index < end && array.width != 0; ++index) {
    const Stated own = entry(draft, array, index);
    if (own.value >= limit.value) {
      limit.value == 0 ? draft.require(within, limit, 1, unlimited)
                       : draft.require(within, own, 0, limit.value - 1);
      draft.blame_too(limit, own.value + 1, largest_dimension);
      return false;
    }
    if (!draft.require(order, own, least, limit.value - 1)) return false;
    least = own.value + 1;
  }
  return true;
}

}  // namespace

MappedArray map_array(Cursor& outer, std::string_view name, std::uint64_t bytes,
                      std::uint64_t width) {
  Cursor array = outer.nested(name, bytes);
  for (std::uint64_t index = 0; width > 1 && array.remaining() >= width; ++index) {
    const std::uint64_t left = array.remaining() / width;
    if (index == indices_at_each_end && left > indices_at_each_end) {
      array.field("indices between", data, (left - indices_at_each_end) * width);
    }
    array.field("index", count, width);
  }
  array.field("bytes", data, array.remaining());
  if (array.so_far().size < bytes) array.stop();
  outer.continue_at(array);
  return {array.so_far(), name, width};
}

bool MappedMatrix::check_shape(MapDraft& draft, const MatrixRules& rules) const {
  return draft.require(rules.size, vector_length, 0, largest_dimension) &&
         draft.require(rules.size, vector_count, 0, largest_dimension) &&
         (layout != Layout::sparse || draft.require_equal(rules.vectors, vectors, vector_count)) &&
         (layout != Layout::hypersparse ||
          draft.require_within(rules.vectors, {}, vectors, vector_count));
}

void MappedMatrix::check_arrays(MapDraft& draft, const MatrixRules& rules) const {
  if (layout == Layout::bitmap && presence.width != 0) {
    std::uint64_t present = 0;
    for (std::uint64_t cell = 0; cell < presence.size; ++cell) {
      if (!draft.require(rules.presence, entry(draft, presence, cell), 0, 1)) return;
      present += draft.file[presence.offset + cell];
    }
    draft.require(rules.presence, values, present);
  }
  if (layout == Layout::hypersparse)
    check_run(draft, vector_ids, 0, vectors.value, vector_count, rules.vector_ids,
              rules.vector_ids);
  if (!is_compressed() || pointers.width == 0) return;
  std::uint64_t start = 0;
  for (std::uint64_t vector = 0; vector <= vectors.value; ++vector) {
    const Stated end = entry(draft, pointers, vector);
    if (vector == vectors.value && !draft.require_equal(rules.pointers, end, values)) return;
    if (!draft.require(rules.pointers, end, start, vector == 0 ? 0 : values.value) ||
        !check_run(draft, indices, start, end.value, vector_length, rules.indices, rules.order))
      return;
    start = end.value;
  }
}

}  // namespace scifuzz::graphblas
