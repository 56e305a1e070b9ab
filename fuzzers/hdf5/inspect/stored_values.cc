#include "hdf5/inspect/stored_values.h"

#include <fcntl.h>

#include <array>
#include <climits>
#include <filesystem>
#include <set>

#include "base/descriptor.h"
#include "hdf5/api/file.h"
#include "hdf5/api/storage.h"
#include "hdf5/api/virtual_sources.h"
#include "hdf5/walk/walk.h"
#include "protocol/status.h"
#include "runtime/tool.h"

namespace scifuzz::hdf5 {
namespace {

namespace fs = std::filesystem;
using Obstacle = std::optional<std::string>;

constexpr unsigned deepest_source = 8;
constexpr std::size_t most_chunks_remembered = 100'000;

Obstacle obstacle_within(hid_t dataset, unsigned depth);

std::string out_of_reach(const std::string& source) {
  return "its values are in other files, and " + source +
         " is missing or outside the file's folder";
}

Obstacle missing_external_file(hid_t properties) {
  for (int index = 0; index < H5Pget_external_count(properties); ++index) {
    std::array<char, PATH_MAX> name{};
    H5Pget_external(properties, static_cast<unsigned>(index), name.size() - 1, name.data(), nullptr,
                    nullptr);
    if (!Descriptor{open(name.data(), O_RDONLY)}) return out_of_reach(name.data());
  }
  return {};
}

bool lacks_storage(hid_t dataset, hid_t properties) {
  const Handle space{H5Dget_space(dataset)};
  if (H5Sget_simple_extent_npoints(*space) <= 0) return false;
  if (H5Pget_layout(properties) != H5D_CHUNKED) return H5Dget_storage_size(dataset) == 0;
  // H5Dget_space_status would take compressed chunks for missing ones.
  std::array<hsize_t, H5S_MAX_RANK> shape{};
  std::array<hsize_t, H5S_MAX_RANK> chunk{};
  H5Sget_simple_extent_dims(*space, shape.data(), nullptr);
  H5Pget_chunk(properties, H5S_MAX_RANK, chunk.data());
  std::uint64_t needed = 1;
  for (std::size_t axis = 0; axis < chunk.size() && chunk[axis] != 0; ++axis)
    needed *= (shape[axis] - 1) / chunk[axis] + 1;
  hsize_t stored = 0;
  return H5Dget_num_chunks(dataset, *space, &stored) >= 0 && stored < needed;
}

Handle open_source(hid_t dataset, const fs::path& name) {
  if (name == ".") return Handle{H5Iget_file_id(dataset)};
  for (const fs::path& path : places_of(name, file_name(dataset))) {
    if (Handle file = open_path(path)) return file;
  }
  return {};
}

// For a source that is not there, the library gives the fill value and no error.
Obstacle missing_source(hid_t dataset, hid_t properties, unsigned depth) {
  if (depth > deepest_source) return "its sources lead on too far, or in a circle";
  for (const auto& [pattern, mappings] : source_patterns(properties)) {
    const auto& [file_pattern, dataset_pattern] = pattern;
    const std::string name = of_block(file_pattern, 0);
    const std::string path = of_block(dataset_pattern, 0);
    const Handle file = open_source(dataset, name);
    if (!file) return out_of_reach(name);
    std::string place = path;
    if (name != ".") (place += " in ") += name;
    const Handle source{H5Dopen2(*file, path.c_str(), H5P_DEFAULT)};
    if (!source) return out_of_reach("its source " + place);
    const Handle creation{H5Dget_create_plist(*source)};
    if (!is_always_filled(*source) && !borrows_values(*creation) &&
        lacks_storage(*source, *creation))
      return "some of its source " + place + " is " + never_written;
    if (Obstacle obstacle = obstacle_within(*source, depth + 1)) return obstacle;
  }
  return {};
}

Obstacle obstacle_within(hid_t dataset, unsigned depth) {
  const Handle properties{H5Dget_create_plist(dataset)};
  if (!properties) return {};
  if (H5Pget_layout(*properties) == H5D_VIRTUAL) return missing_source(dataset, *properties, depth);
  if (H5Pall_filters_avail(*properties) == 0) return "it needs a filter that is not built in";
  return missing_external_file(*properties);
}

class Culprits : public Visitor {
 public:
  Culprits() : Visitor(archive_budget) { follows_external_links = true; }

  Visit dataset(const Object& /*dataset*/) override { return Visit::read; }
  Visit attribute(const Object& /*owner*/, hid_t /*attribute*/,
                  const std::string& /*name*/) override {
    return Visit::read;
  }
  void unreadable(const std::string& path) override { remark(path, last_reason()); }
  Visit unreachable(const std::string& path) override {
    remark(path, link_out_of_reach);
    return Visit::skipped;
  }
};

}  // namespace

void remark_on_unreadable_objects(const std::string& path) {
  Culprits culprits;
  if (const Handle file = open_path(path)) walk(*file, culprits);
}

std::optional<std::string> obstacle_to_reading(hid_t dataset) {
  return obstacle_within(dataset, 0);
}

bool is_always_filled(hid_t dataset) {
  const Handle properties{H5Dget_create_plist(dataset)};
  H5D_fill_time_t time = H5D_FILL_TIME_NEVER;
  H5D_fill_value_t value = H5D_FILL_VALUE_UNDEFINED;
  H5Pget_fill_time(*properties, &time);
  H5Pfill_value_defined(*properties, &value);
  return time != H5D_FILL_TIME_NEVER && value != H5D_FILL_VALUE_UNDEFINED;
}

void remark_on_default_zeros(hid_t dataset, const std::string& path) {
  const Handle properties{H5Dget_create_plist(dataset)};
  H5D_fill_value_t value = H5D_FILL_VALUE_ERROR;
  H5Pfill_value_defined(*properties, &value);
  if (value == H5D_FILL_VALUE_DEFAULT && is_always_filled(dataset) &&
      !borrows_values(*properties) && lacks_storage(dataset, *properties)) {
    remark(path, "it sets no fill value, so what was never written shows as HDF5's default, zero");
  }
}

Unwritten::Unwritten(hid_t dataset) : dataset_(dataset) {
  const Handle properties{H5Dget_create_plist(dataset)};
  if (!properties || is_always_filled(dataset) || borrows_values(*properties)) return;
  H5D_space_status_t allocation = H5D_SPACE_STATUS_ERROR;
  H5Dget_space_status(dataset, &allocation);
  is_all_ = allocation == H5D_SPACE_STATUS_NOT_ALLOCATED &&
            H5Sget_simple_extent_npoints(*Handle{H5Dget_space(dataset)}) > 0;
  if (is_all_ || allocation == H5D_SPACE_STATUS_ERROR || H5Pget_layout(*properties) != H5D_CHUNKED)
    return;
  chunk_.resize(H5S_MAX_RANK);
  chunk_.resize(static_cast<std::size_t>(
      std::max(H5Pget_chunk(*properties, H5S_MAX_RANK, chunk_.data()), 0)));
}

bool Unwritten::has(const Extents& position) {
  if (chunk_.empty() || chunk_.size() != position.size()) return is_all_;
  std::vector<hsize_t> first;
  first.reserve(chunk_.size());
  for (std::size_t axis = 0; axis < chunk_.size(); ++axis)
    first.push_back(position[axis] - position[axis] % std::max<hsize_t>(chunk_[axis], 1));
  if (is_missing_.size() > most_chunks_remembered) is_missing_.clear();
  const auto [entry, is_new] = is_missing_.try_emplace(first);
  hsize_t size = 0;
  if (is_new)
    entry->second = H5Dget_chunk_storage_size(dataset_, first.data(), &size) < 0 || size == 0;
  return entry->second;
}

}  // namespace scifuzz::hdf5
