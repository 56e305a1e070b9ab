#include "hdf5/audit/values.h"

#include <filesystem>

#include "base/text.h"
#include "formats/hdf5/map.h"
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

// Chunks that have something in common.
struct Tally {
  std::uint64_t count = 0;
  ChunkStart first;

  void add(const ChunkStart& start) {
    if (count++ == 0) first = start;
  }
  [[nodiscard]] std::string words(const std::string& path) const {
    const std::string more = count == 1 ? "" : " and " + std::to_string(count - 1) + " more";
    return "the chunk at (" + joined(first) + ')' + more + " of " + path;
  }
};

class StoredValues {
 public:
  StoredValues(const StoredDataset& dataset, Space space, References& references,
               const Blame& blame)
      : dataset_(dataset.id),
        space_(std::move(space)),
        path_(dataset.path),
        surveyed_(dataset.surveyed),
        references_(references),
        blame_(blame),
        type_(H5Dget_type(dataset_)),
        element_size_(std::max<std::size_t>(H5Tget_size(*type_), 1)) {}

  [[nodiscard]] bool needs_a_damaged_heap() const {
    return with_pointers_ && surveyed_.file.has_damaged_heap;
  }
  [[nodiscard]] std::uint64_t dangling_references() const { return dangling_; }

  // False for a type that we cannot lay out.
  bool choose_memory_type() {
    const H5T_class_t kind = H5Tget_class(*type_);
    if (kind == H5T_INTEGER || kind == H5T_FLOAT) return true;
    with_pointers_ = type_to_follow(dataset_, *type_);
    if (!with_pointers_) return false;
    if (!with_pointers_->owns_memory() && !with_pointers_->holds_references())
      with_pointers_.reset();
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

  void read_chunks(const Extents& chunk, const Filters& filters) {
    const Survey::Object* object = surveyed_.object;
    const bool is_vouched_for = object != nullptr && surveyed_.file.keeps_the_rules;
    if (!filters.has_any() && !with_pointers_ && !is_vouched_for && !has_whole_chunks(chunk)) {
      return blame_.report.damage("unreadable chunk index", path_,
                                  "the chunk index of " + path_ + " gives a chunk the wrong size");
    }
    // A pointer has another size in the file than in memory.
    chunk_bytes_ = !with_pointers_     ? saturating_multiply(element_count(chunk), element_size_)
                   : object != nullptr ? object->chunk_bytes
                                       : 0;
    Tally failures;
    const ChunkCensus census = for_each_stored_chunk(
        dataset_, space_, chunk,
        object != nullptr && object->chunk_places ? &*object->chunk_places : nullptr,
        [&](const ChunkStart& start, std::uint64_t stored) {
          if (stored != 0 && !read_chunk_at(start, chunk, stored, filters)) failures.add(start);
          blame_.report.count(0);
        });
    if (failures.count != 0 && !filters.missing.empty()) {
      blame_.report.lack("missing filter", path_,
                         path_ + " needs the filter " + joined(filters.missing, " and "));
    } else if (failures.count != 0) {
      blame_.failure("unreadable chunk", path_, failures.words(path_), reason_);
    }
    if (wrong_sizes_.count != 0) {
      blame_.report.damage("wrong size", path_,
                           wrong_sizes_.words(path_) +
                               (wrong_sizes_.count == 1 ? "" : ": the first") + " inflates to " +
                               std::to_string(first_wrong_size_) + " bytes, and its size is " +
                               std::to_string(chunk_bytes_));
    }
    if (zeroed_.count != 0) {
      emit_event(Event::note,
                 {"not protected, since zeros pass Fletcher-32: " + zeroed_.words(path_)});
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

  bool noted(bool succeeded, const char* reason = nullptr) {
    if (!succeeded && reason_.empty()) reason_ = reason != nullptr ? reason : last_reason();
    return succeeded;
  }

  bool read_chunk_at(const ChunkStart& start, const Extents& chunk, std::uint64_t stored,
                     const Filters& filters) {
    Slab slab{{start.begin(), start.end()}, chunk};
    for (std::size_t axis = 0; axis < chunk.size(); ++axis)
      slab.count[axis] = std::min(
          chunk[axis], space_.shape[axis] - std::min(space_.shape[axis], slab.start[axis]));
    if (!filters.has_any() && (with_pointers_ || stored > 16 * usual_read))
      return read_in_strips(slab);
    // For any one element, the library unpacks and checks the whole chunk.
    const Slab first{slab.start, Extents(chunk.size(), 1)};
    if (stored > surveyed_.file.size) return noted(false, "it is larger than the file");
    const std::span<std::uint8_t> bytes = reading_room(stored);
    std::uint32_t mask = 0;
    if (!noted(read_chunk(dataset_, H5P_DEFAULT, start.data(), &mask, bytes.data()) >= 0))
      return false;
    if (!filters.has_any()) return blame_.report.count(stored), true;

    // A layout may say that the chunks at the edges skip their filters.
    const bool may_be_plain = slab.count != chunk && stored == chunk_bytes_;
    const bool is_zeroed =
        filters.has_checksum(mask) && as_text(bytes).find_first_not_of('\0') == std::string::npos;
    const std::optional<std::uint64_t> size =
        chunk_bytes_ == 0 ? std::nullopt : filters.unpacked_size(bytes, mask, chunk_bytes_);
    // Some writers end a chunk at the edge with the dataset's last element.
    const std::uint64_t used = elements_up_to_the_last(slab.count, chunk) *
                               (chunk_bytes_ / std::max<std::uint64_t>(element_count(chunk), 1));
    const bool has_its_size = size && used <= *size && *size <= chunk_bytes_;
    if (is_zeroed && has_its_size) zeroed_.add(start);
    blame_.report.count(
        stored, filters.has_checksum(mask) && !is_zeroed && (has_its_size || !may_be_plain));
    if (size && !has_its_size && !may_be_plain) {
      if (wrong_sizes_.count == 0) first_wrong_size_ = *size;
      wrong_sizes_.add(start);
      return true;
    }
    return with_pointers_ ? read_pointers(slab) : has_its_size || read_as_stored(first);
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
    if (!succeeded) return false;
    blame_.report.count(unlimited - budget.bytes - values.count() * with_pointers_->size);
    dangling_ += references_.count_dangling(dataset_, *with_pointers_, values);
    return true;
  }

  hid_t dataset_;
  Space space_;
  const std::string& path_;
  Opening::Surveyed surveyed_;
  References& references_;
  const Blame& blame_;
  Handle type_;
  std::size_t element_size_;
  std::optional<MemoryType> with_pointers_;
  std::string reason_;  // of the first failure
  std::uint64_t dangling_ = 0;
  std::uint64_t chunk_bytes_ = 0;  // zero where that is not known
  Tally wrong_sizes_;
  std::uint64_t first_wrong_size_ = 0;
  Tally zeroed_;
};

}  // namespace

void audit_values(const StoredDataset& dataset, const std::string& prefix, References& references,
                  const Blame& blame) {
  const std::string& path = dataset.path;
  std::optional<Space> space = Space::describe(H5Dget_space(dataset.id));
  if (!space)
    return blame.failure("unreadable object", path, "the shape of " + path, last_reason());
  if (space->elements == 0) return;
  std::vector<hsize_t> chunk(space->shape.size());
  StoredValues values{dataset, std::move(*space), references, blame};
  if (!values.choose_memory_type())
    return blame.report.lack("unknown type", path, path + " has a type that we cannot read");
  if (values.needs_a_damaged_heap()) return blame.unread_for_its_heap(path, path);
  if (H5Pget_layout(dataset.creation_properties) == H5D_CHUNKED) {
    H5Pget_chunk(dataset.creation_properties, static_cast<int>(chunk.size()), chunk.data());
    values.read_chunks({chunk.begin(), chunk.end()}, Filters{dataset.creation_properties, prefix});
  } else if (const hsize_t stored = H5Dget_storage_size(dataset.id);
             stored != 0 && values.has_room_in(stored)) {
    values.read_unchunked(stored);
  }
  report_dangling(values.dangling_references(), path, path, blame.report);
}

}  // namespace scifuzz::hdf5
