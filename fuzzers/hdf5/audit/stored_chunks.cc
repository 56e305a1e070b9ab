#include "hdf5/audit/stored_chunks.h"

#include "base/bytes.h"
#include "hdf5/api/handle.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

// A position without a chunk costs some microseconds.
constexpr std::uint64_t most_positions = 20'000'000;

Extents in_chunks(const Extents& shape, const Extents& chunk) {
  Extents grid;
  for (std::size_t axis = 0; axis < shape.size(); ++axis)
    grid.push_back(
        shape[axis] == 0 ? 0 : (shape[axis] - 1) / std::max<std::uint64_t>(chunk[axis], 1) + 1);
  return grid;
}

class Search {
 public:
  Search(hid_t dataset, const std::function<void(const ChunkStart&, std::uint64_t)>& visit)
      : dataset_(dataset), visit_(visit) {}

  std::uint64_t by_position(const Extents& grid, const Extents& chunk) {
    ChunkStart start(chunk.size());
    std::uint64_t found = 0;
    for (Strips positions{grid, 1}; !positions.done(); positions.advance()) {
      const Extents place = positions.current().start;
      for (std::size_t axis = 0; axis < start.size(); ++axis)
        start[axis] = place[axis] * chunk[axis];
      const std::uint64_t size = size_at(start);
      visit_(start, size);
      if (size != 0) ++found;
    }
    return found;
  }

  // False, having read nothing, where one of them leads to no chunk.
  bool by_place(const std::vector<std::uint64_t>& places, const Extents& max_shape,
                const Extents& chunk) {
    const Extents grid = in_chunks(max_shape, chunk);
    // An array runs over the greatest shape, and most slowly along the unlimited axis.
    const auto growing = std::find(max_shape.begin(), max_shape.end(), H5S_UNLIMITED);
    const auto slowest =
        static_cast<std::size_t>(growing == max_shape.end() ? 0 : growing - max_shape.begin());
    ChunkStart start(chunk.size());
    for (const bool visits : {false, true}) {
      for (std::uint64_t place : places) {
        for (std::size_t axis = start.size(); axis-- > 0;) {
          if (axis == slowest || grid[axis] == 0) continue;
          start[axis] = place % grid[axis] * chunk[axis];
          place /= grid[axis];
        }
        start.at(slowest) = place * chunk[slowest];
        const std::uint64_t size = size_at(start);
        if (size == 0) return false;
        visit_(start, visits ? size : 0);
      }
    }
    return true;
  }

  // Returns how many of the positions that the index gives lead to a chunk.
  std::uint64_t by_index([[maybe_unused]] hid_t space, std::size_t rank,
                         [[maybe_unused]] hsize_t stored, bool visits) {
    start_.resize(rank);
    found_ = 0;
    visits_ = visits;
#if H5_VERSION_GE(1, 14, 1)
    const auto take = [](const hsize_t* start, unsigned /*mask*/, haddr_t /*at*/, hsize_t /*size*/,
                         void* state) {
      auto& self = *static_cast<Search*>(state);
      std::copy_n(start, self.start_.size(), self.start_.begin());
      self.take();
      return H5_ITER_CONT;
    };
    H5Dchunk_iter(dataset_, H5P_DEFAULT, take, this);
#else
    for (hsize_t index = 0; index < stored; ++index) {
      if (H5Dget_chunk_info(dataset_, space, index, start_.data(), nullptr, nullptr, nullptr) >= 0)
        take();
    }
#endif
    return found_;
  }

 private:
  [[nodiscard]] std::uint64_t size_at(const ChunkStart& start) const {
    hsize_t size = 0;
    return H5Dget_chunk_storage_size(dataset_, start.data(), &size) < 0 ? 0 : size;
  }

  void take() {
    const std::uint64_t size = size_at(start_);
    if (size != 0) ++found_;
    visit_(start_, visits_ ? size : 0);
  }

  hid_t dataset_;
  const std::function<void(const ChunkStart&, std::uint64_t)>& visit_;
  ChunkStart start_;
  std::uint64_t found_ = 0;
  bool visits_ = false;
};

}  // namespace

ChunkCensus for_each_stored_chunk(
    hid_t dataset, const Space& space, const Extents& chunk,
    const std::vector<std::uint64_t>* places,
    const std::function<void(const ChunkStart&, std::uint64_t)>& visit) {
  const Extents& shape = space.shape;
  Search search{dataset, visit};
  if (places != nullptr && search.by_place(*places, space.max_shape, chunk)) return {};
  const Extents grid = in_chunks(shape, chunk);
  const std::uint64_t positions = element_count(grid);
  hsize_t stored = 0;
  ChunkCensus census;
  if (H5Dget_num_chunks(dataset, *space.id, &stored) < 0) census = {false, last_reason()};
  if (census.is_listed && stored == 0) return census;
  // The library lists wrong positions for some indexes, so they are tried before they are trusted.
  if (census.is_listed && positions / 8 > stored &&
      search.by_index(*space.id, shape.size(), stored, false) == stored) {
    search.by_index(*space.id, shape.size(), stored, true);
  } else if (positions / 8 <= stored || positions <= most_positions) {
    const std::uint64_t found = search.by_position(grid, chunk);
    census.unreached = std::max(std::min<std::uint64_t>(stored, positions), found) - found;
  } else {
    census.is_too_sparse = true;
  }
  return census;
}

}  // namespace scifuzz::hdf5
