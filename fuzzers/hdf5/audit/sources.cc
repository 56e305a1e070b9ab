#include "hdf5/audit/sources.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "base/text.h"
#include "hdf5/api/file.h"
#include "hdf5/api/space.h"
#include "hdf5/api/virtual_sources.h"
#include "protocol/status.h"
#include "runtime/file_guard.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {
namespace {

namespace fs = std::filesystem;

enum class Reach { found, forbidden, outside, missing };

Reach locate(hid_t object, const fs::path& name, fs::path& found) {
  std::error_code error;
  Reach best = Reach::missing;
  for (const fs::path& path : places_of(name, fs::canonical(file_name(object), error))) {
    const bool exists = fs::exists(path, error);
    if (!exists && error != std::errc::permission_denied) continue;
    if (exists && !FileGuard::permits(AT_FDCWD, path.c_str(), false)) {
      best = std::min(best, Reach::outside);
    } else if (access(path.c_str(), R_OK) != 0) {
      best = Reach::forbidden;
    } else {
      found = path;
      return Reach::found;
    }
  }
  return best;
}

Handle open_dataset_in(const Handle& file, const std::string& name) {
  return Handle{file ? H5Dopen2(*file, name.c_str(), H5P_DEFAULT) : H5I_INVALID_HID};
}

// What the mappings of a virtual dataset take from one source, or from each of a series.
struct Demand {
  Extents shape;
  std::uint64_t elements = 0;  // for a mapping that takes all of it

  void add(hid_t creation_properties, std::size_t mapping) {
    const Handle source{H5Pget_virtual_srcspace(creation_properties, mapping)};
    if (H5Sget_select_type(*source) == H5S_SEL_ALL) {
      const Handle own{H5Pget_virtual_vspace(creation_properties, mapping)};
      elements = std::max(elements, elements_of_a_block(*own));
      return;
    }
    std::array<hsize_t, H5S_MAX_RANK> first{};
    std::array<hsize_t, H5S_MAX_RANK> last{};
    const int rank = H5Sget_simple_extent_ndims(*source);
    if (rank <= 0 || H5Sget_select_bounds(*source, first.data(), last.data()) < 0) return;
    shape.resize(std::max(shape.size(), static_cast<std::size_t>(rank)));
    // Along an unlimited axis it takes what there is.
    for (std::size_t axis = 0; std::cmp_less(axis, rank); ++axis)
      shape[axis] =
          std::max<std::uint64_t>(shape[axis], last[axis] == H5S_UNLIMITED ? 0 : last[axis] + 1);
  }

  // Empty where the source is large enough.
  [[nodiscard]] std::string shortfall(hid_t source) const {
    const std::optional<Space> space = Space::describe(H5Dget_space(source));
    if (!space) return {};
    if (space->elements < elements)
      return std::to_string(elements) + " elements, and it has " + std::to_string(space->elements);
    const bool fits = shape.empty() || (shape.size() == space->shape.size() &&
                                        std::equal(shape.begin(), shape.end(), space->shape.begin(),
                                                   std::less_equal{}));
    return fits ? ""
                : joined(shape, " by ") + " elements, and it has " + joined(space->shape, " by ");
  }

 private:
  // Of a selection without an end, which a series fills block by block.
  static std::uint64_t elements_of_a_block(hid_t selection) {
    std::array<hsize_t, H5S_MAX_RANK> count{};
    std::array<hsize_t, H5S_MAX_RANK> block{};
    if (H5Sget_select_type(selection) != H5S_SEL_HYPERSLABS ||
        H5Sis_regular_hyperslab(selection) <= 0 ||
        H5Sget_regular_hyperslab(selection, nullptr, nullptr, count.data(), block.data()) < 0)
      return static_cast<std::uint64_t>(std::max<hssize_t>(H5Sget_select_npoints(selection), 0));
    std::uint64_t all = 1;
    for (std::size_t axis = 0; std::cmp_less(axis, H5Sget_simple_extent_ndims(selection)); ++axis) {
      for (const hsize_t factor : {count[axis], block[axis]})
        all = saturating_multiply(all, factor == H5S_UNLIMITED ? 1 : factor);
    }
    return all;
  }
};

// HDF5 takes a series to end with its first gap. Returns a later block that is there.
std::optional<std::uint64_t> block_after_gap(hid_t dataset, const SourcePattern& pattern,
                                             std::uint64_t gap, const Handle& file) {
  constexpr std::uint64_t widest_gap = 1000;
  const bool is_of_files = of_block(pattern.first, 0) != of_block(pattern.first, 1);
  for (std::uint64_t block = gap + 1; block <= gap + widest_gap; ++block) {
    fs::path found;
    if (is_of_files ? locate(dataset, of_block(pattern.first, block), found) != Reach::missing
                    : static_cast<bool>(open_dataset_in(file, of_block(pattern.second, block))))
      return block;
  }
  return {};
}

}  // namespace

std::optional<fs::path> require_file(hid_t object, const std::string& name, const std::string& path,
                                     const Blame& blame) {
  emit_event(Event::links);
  const std::string needs = path + " needs " + name + ", which ";
  fs::path found;
  switch (locate(object, name, found)) {
    case Reach::found: return found;
    case Reach::forbidden:
      blame.report.lack("permission", path, needs + "we have no permission to read");
      break;
    case Reach::outside:
      blame.report.lack("outside", path, needs + "lies outside the folders that were given");
      break;
    case Reach::missing: blame.report.damage("missing source", path, needs + "is missing"); break;
  }
  return {};
}

void blame_link(hid_t file, const std::string& path, const Blame& blame) {
  const std::string reason = last_reason();
  const Handle group{H5Oopen(file, fs::path(path).parent_path().c_str(), H5P_DEFAULT)};
  std::vector<char> value(64 * kibibyte + 2);
  const char* name = nullptr;
  const char* target = nullptr;
  H5L_info_t info;
  if (H5Lget_info(file, path.c_str(), &info, H5P_DEFAULT) < 0 ||
      H5Lget_val(file, path.c_str(), value.data(), value.size() - 1, H5P_DEFAULT) < 0 ||
      H5Lunpack_elink_val(value.data(), info.u.val_size, nullptr, &name, &target) < 0) {
    blame.failure("unreadable object", path, "the link " + path, reason);
  } else if (require_file(*group, name, path, blame)) {
    blame.failure("missing source", path, path + " needs " + target + " in " + name + ", which",
                  reason);
  }
}

void audit_external_files(hid_t dataset, hid_t creation_properties, const std::string& path,
                          const Blame& blame) {
  std::uint64_t left = H5Dget_storage_size(dataset);
  for (int index = 0; left != 0 && index < H5Pget_external_count(creation_properties); ++index) {
    std::array<char, PATH_MAX> name{};
    off_t start = 0;
    hsize_t size = 0;
    H5Pget_external(creation_properties, static_cast<unsigned>(index), name.size() - 1, name.data(),
                    &start, &size);
    const Range part{static_cast<std::uint64_t>(start), std::min<std::uint64_t>(size, left)};
    left -= part.size;
    const std::optional<fs::path> found = require_file(dataset, name.data(), path, blame);
    if (!found) continue;
    const std::uint64_t needed = saturating_add(part.offset, part.size);
    if (const std::uint64_t has = fs::file_size(*found); has < needed) {
      blame.report.damage("short source", path,
                          path + " needs " + name.data() + ", which has " + std::to_string(has) +
                              " of its " + std::to_string(needed) + " bytes");
    }
    if (const std::uint64_t bytes = Holes{*found}.bytes_in(part))
      blame.report.add(values_in_holes(path, bytes));
    blame.report.read_through(*found, part.offset, part.size);
  }
}

void for_each_source(hid_t dataset, hid_t creation_properties, const std::string& path,
                     const Blame& blame,
                     const std::function<void(hid_t, const std::string&)>& visit) {
  for (const auto& [pattern, mappings] : source_patterns(creation_properties)) {
    const auto& [file_pattern, dataset_pattern] = pattern;
    Demand demand;
    for (const std::size_t mapping : mappings) demand.add(creation_properties, mapping);
    const bool is_a_series =
        of_block(file_pattern + dataset_pattern, 0) != of_block(file_pattern + dataset_pattern, 1);
    for (std::uint64_t block = 0; block == 0 || is_a_series; ++block) {
      const std::string name = of_block(file_pattern, block);
      std::string place = of_block(dataset_pattern, block);
      fs::path next;
      const bool lacks_file =
          block > 0 && name != "." && locate(dataset, name, next) == Reach::missing;
      const std::optional<fs::path> found =
          name == "." || lacks_file ? fs::path{} : require_file(dataset, name, path, blame);
      if (!found) break;
      const Handle file = lacks_file    ? Handle{}
                          : name == "." ? Handle{H5Iget_file_id(dataset)}
                                        : open_path(*found);
      const Handle source = open_dataset_in(file, place);
      if (name != ".") (place += " in ") += name;
      const std::string needs = std::string(path).append(" needs ").append(place);
      // The file of a further block must have its dataset.
      const bool is_past_the_end =
          block > 0 && (lacks_file || (file && name == of_block(file_pattern, 0)));
      if (!source && !is_past_the_end) {
        blame.failure("missing source", path, needs + ", which", last_reason());
      } else if (!source) {
        if (const auto later = block_after_gap(dataset, pattern, block, file)) {
          blame.report.damage("missing source", path,
                              needs + ", which is missing: its series has a gap before number " +
                                  std::to_string(*later));
        }
      }
      if (!source) break;
      if (const std::string lack = demand.shortfall(*source); !lack.empty()) {
        blame.report.damage("short source", path,
                            std::string(path)
                                .append(" maps more than its source ")
                                .append(place)
                                .append(" holds: ")
                                .append(lack));
      }
      visit(*source, place);
    }
  }
}

}  // namespace scifuzz::hdf5
