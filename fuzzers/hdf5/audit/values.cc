#include "hdf5/audit/values.h"

#include <filesystem>

#include "base/text.h"
#include "hdf5/api/compat.h"
#include "hdf5/api/file.h"
#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/audit/filters.h"
#include "hdf5/audit/stored_chunks.h"
#include "protocol/status.h"

namespace scifuzz::hdf5 {
namespace {

// Each of these elements can bring any amount of memory with it.
constexpr std::uint64_t pointers_at_once = 1024;

class StoredValues {
 public:
  StoredValues(hid_t dataset, Space space, const std::string& path, const Blame& blame)
      : dataset_(dataset),
        space_(std::move(space)),
        path_(path),
        blame_(blame),
        type_(H5Dget_type(dataset)),
        element_size_(std::max<std::size_t>(H5Tget_size(*type_), 1)) {}

  // False for a type that we cannot lay out.
  bool choose_memory_type() {
    const H5T_class_t kind = H5Tget_class(*type_);
    if (kind == H5T_INTEGER || kind == H5T_FLOAT) return true;
    with_pointers_ = memory_type_for(*type_);
    if (!with_pointers_) return false;
    if (!with_pointers_->owns_memory()) with_pointers_.reset();
    return true;
  }

  // The library would read on beyond what is stored.
  bool has_room_in(std::uint64_t stored) {
    const std::uint64_t needed = saturating_multiply(space_.elements, element_size_);
    if (with_pointers_ || stored >= needed) return true;
    blame_.report.damage("unreadable values", path_,
                         path_ + " stores " + std::to_string(stored) +
                             " bytes, and its shape calls for " + std::to_string(needed));
    return false;
  }

  void read_unchunked(std::uint64_t stored) {
    // Read directly, the holes of a sparse file take no time.
    const haddr_t start = with_pointers_ ? HADDR_UNDEF : H5Dget_offset(dataset_);
    const std::string file = file_name(dataset_);
    std::error_code is_in_memory;
    const std::uint64_t size = std::filesystem::file_size(file, is_in_memory);
    if (!is_in_memory && saturating_add(start, stored) <= size)
      return blame_.report.read_through(file, start, stored);
    if (read_in_strips({Extents(space_.shape.size()), space_.shape})) return;
    blame_.failure("unreadable values", path_, path_, reason_);
  }

  void read_chunks(const Extents& chunk, const Filters& filters,
                   const std::vector<std::uint64_t>* places) {
    if (!filters.has_any && !with_pointers_ && !has_whole_chunks(chunk)) {
      return blame_.report.damage("unreadable chunk index", path_,
                                  "the chunk index of " + path_ + " gives a chunk the wrong size");
    }
    std::uint64_t failures = 0;
    ChunkStart first;
    const ChunkCensus census = for_each_stored_chunk(
        dataset_, space_, chunk, places, [&](const ChunkStart& start, std::uint64_t stored) {
          if (stored != 0 && !read_chunk_at(start, chunk, stored, filters) && failures++ == 0)
            first = start;
          blame_.report.count(0);
        });
    if (failures != 0 && !filters.missing.empty()) {
      blame_.report.lack("missing filter", path_,
                         path_ + " needs the filter " + joined(filters.missing, " and "));
    } else if (failures != 0) {
      const std::string more =
          failures == 1 ? "" : " and " + std::to_string(failures - 1) + " more";
      blame_.failure("unreadable chunk", path_,
                     "the chunk at (" + joined(first) + ')' + more + " of " + path_, reason_);
    }
    if (!census.is_listed) {
      blame_.failure("unreadable chunk index", path_, "the chunk index of " + path_, census.reason);
    } else if (census.is_too_sparse) {
      blame_.report.lack("library's fault", path_,
                         "HDF5 does not say rightly where the chunks of " + path_ + " are");
    } else if (census.unreached != 0) {
      blame_.report.damage("unreadable chunk index", path_,
                           "the chunk index of " + path_ + " has lost the place of " +
                               std::to_string(census.unreached) + " of its chunks");
    }
  }

 private:
  // Only the oldest index states the size of a plain chunk, and the library believes it.
  [[nodiscard]] bool has_whole_chunks(const Extents& chunk) const {
    H5D_chunk_index_t index = H5D_CHUNK_IDX_NTYPES;
    hsize_t count = 0;
    H5Dget_chunk_index_type(dataset_, &index);
    return index != H5D_CHUNK_IDX_BTREE || H5Dget_num_chunks(dataset_, *space_.id, &count) < 0 ||
           H5Dget_storage_size(dataset_) == count * element_count(chunk) * element_size_;
  }

  bool noted(bool succeeded) {
    if (!succeeded && reason_.empty()) reason_ = last_reason();
    return succeeded;
  }

  bool read_chunk_at(const ChunkStart& start, const Extents& chunk, std::uint64_t stored,
                     const Filters& filters) {
    Slab slab{{start.begin(), start.end()}, chunk};
    for (std::size_t axis = 0; axis < chunk.size(); ++axis)
      slab.count[axis] = std::min(
          chunk[axis], space_.shape[axis] - std::min(space_.shape[axis], slab.start[axis]));
    if (!filters.has_any && (with_pointers_ || stored > 16 * usual_read))
      return read_in_strips(slab);
    // One of its plain size has skipped its filters.
    const bool is_checksummed =
        filters.has_checksum && stored != saturating_multiply(element_count(chunk), element_size_);
    blame_.report.count(stored, is_checksummed);
    if (with_pointers_) return read_pointers(slab);
    // For any one element, the library unpacks and checks the whole chunk.
    if (filters.has_any) return read_as_stored({slab.start, Extents(chunk.size(), 1)});
    std::uint32_t skipped_filters = 0;
    return noted(read_chunk(dataset_, H5P_DEFAULT, start.data(), &skipped_filters,
                            reading_room(stored).data()) >= 0);
  }

  bool read_in_strips(const Slab& part) {
    const std::uint64_t at_once =
        with_pointers_ ? pointers_at_once : std::max<std::uint64_t>(usual_read / element_size_, 1);
    for (Strips strips{part.count, at_once}; !strips.done(); strips.advance()) {
      Slab slab = strips.current();
      for (std::size_t axis = 0; axis < slab.start.size(); ++axis)
        slab.start[axis] += part.start[axis];
      if (!(with_pointers_ ? read_pointers(slab) : read_as_stored(slab))) return false;
      blame_.report.count(element_count(slab.count) * element_size_);
    }
    return true;
  }

  bool read_as_stored(const Slab& slab) {
    const hsize_t elements = element_count(slab.count);
    const Handle memory{H5Screate_simple(1, &elements, nullptr)};
    return noted(space_.select(slab) &&
                 H5Dread(dataset_, *type_, *memory, *space_.id, H5P_DEFAULT,
                         reading_room(elements * element_size_).data()) >= 0);
  }

  // What they point at lies in a heap, which no checksum protects.
  bool read_pointers(const Slab& slab) {
    Budget budget;
    Values values{*with_pointers_, element_count(slab.count), budget};
    const bool succeeded =
        noted(space_.select(slab) &&
              values.read_selection(dataset_, *space_.id, slab.count) == Visit::read);
    if (succeeded)
      blame_.report.count(unlimited - budget.bytes - values.count() * with_pointers_->size);
    return succeeded;
  }

  hid_t dataset_;
  Space space_;
  const std::string& path_;
  const Blame& blame_;
  Handle type_;
  std::size_t element_size_;
  std::optional<MemoryType> with_pointers_;
  std::string reason_;  // of the first failure
};

}  // namespace

void audit_values(hid_t dataset, hid_t creation_properties, const std::string& path,
                  const std::string& prefix, const Opening& opening, const Blame& blame) {
  std::optional<Space> space = Space::describe(H5Dget_space(dataset));
  if (!space)
    return blame.failure("unreadable object", path, "the shape of " + path, last_reason());
  if (space->elements == 0) return;
  std::vector<hsize_t> chunk(space->shape.size());
  StoredValues values{dataset, std::move(*space), path, blame};
  if (!values.choose_memory_type())
    return blame.report.lack("unknown type", path, path + " has a type that we cannot read");
  if (H5Pget_layout(creation_properties) == H5D_CHUNKED) {
    H5Pget_chunk(creation_properties, static_cast<int>(chunk.size()), chunk.data());
    values.read_chunks({chunk.begin(), chunk.end()}, Filters{creation_properties, prefix},
                       opening.chunk_places(dataset));
  } else if (const hsize_t stored = H5Dget_storage_size(dataset);
             stored != 0 && values.has_room_in(stored)) {
    values.read_unchunked(stored);
  }
}

}  // namespace scifuzz::hdf5
