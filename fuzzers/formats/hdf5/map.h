#pragma once

#include <optional>

#include "formats/format_map.h"

namespace scifuzz::hdf5 {

// The roles of fields and structures.
enum class Part {
  superblock_version = 1,
  status_flags,
  driver,
  object_header,
  object_address,
  message_type,
  message_size,
  type_version,
  space_rank,
  extent,
  element_size,
  array_rank,
  attribute_name_size,
  link_name_length,
  link_name,
  measure,  // any other that is resized along with what it measures
  filter_count,
  stored_size,
  storage_address,
  chunk_rank,
  chunk_extent,
  values,
};

// A user block may come first, so the superblock is at 0, 512, 1024, 2048 and so on.
std::optional<std::uint64_t> find_superblock(Bytes file);

// A classic netCDF file may hold the signature among its values, and is no HDF5 file for that.
bool is_hdf5(Bytes file);

// How many of a chunk's elements lie up to the last one that is used, where only its first `used`
// along each axis belong to the dataset.
std::uint64_t elements_up_to_the_last(std::span<const std::uint64_t> used,
                                      std::span<const std::uint64_t> chunk);

// Maps what is reachable from the superblock, whatever the checksums say. docs/formats.md lists
// the structures.
FormatMap map_file(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::hdf5
