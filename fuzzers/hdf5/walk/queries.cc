#include "hdf5/walk/queries.h"

#include <hdf5_hl.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/bytes.h"
#include "hdf5/api/compat.h"

namespace scifuzz::hdf5 {
namespace {

// Shorter than many names, which the library must then cut.
using Name = std::array<char, 64>;

// How many entries of a list (filters, mappings, scales) are looked at.
constexpr unsigned max_entries = 32;

// Some chunk indexes are counted by visiting every chunk that could exist.
constexpr std::uint64_t max_indexed_chunks = 100'000;

bool query_filters(hid_t properties) {
  bool ok = true;
  const int filters = H5Pget_nfilters(properties);
  for (unsigned index = 0; std::cmp_less(index, filters) && index < max_entries; ++index) {
    std::array<unsigned, 8> parameters;
    std::size_t parameter_count = parameters.size();
    unsigned flags = 0;
    Name name;
    ok &= H5Pget_filter2(properties, index, &flags, &parameter_count, parameters.data(),
                         name.size(), name.data(), nullptr) >= 0;
  }
  return ok && filters >= 0;
}

bool query_external_files(hid_t properties) {
  bool ok = true;
  const int files = H5Pget_external_count(properties);
  for (unsigned index = 0; std::cmp_less(index, files) && index < max_entries; ++index) {
    Name name;
    hsize_t size = 0;
    ok &= H5Pget_external(properties, index, name.size(), name.data(), nullptr, &size) >= 0;
  }
  return ok;
}

bool query_mappings(hid_t properties) {
  std::size_t mappings = 0;
  bool ok = H5Pget_virtual_count(properties, &mappings) >= 0;
  for (std::size_t index = 0; index < mappings && index < max_entries; ++index) {
    Name name;
    ok &= H5Pget_virtual_filename(properties, index, name.data(), name.size()) >= 0;
    ok &= H5Pget_virtual_dsetname(properties, index, name.data(), name.size()) >= 0;
    ok &= static_cast<bool>(Handle{H5Pget_virtual_vspace(properties, index)});
    // Fails for a valid mapping whose source has not been seen.
    const Handle source{H5Pget_virtual_srcspace(properties, index)};
  }
  return ok;
}

std::uint64_t possible_chunks(hid_t properties, const Space& space) {
  std::array<hsize_t, H5S_MAX_RANK> chunk{};
  H5Pget_chunk(properties, H5S_MAX_RANK, chunk.data());
  std::uint64_t chunks = 1;
  for (std::size_t axis = 0; axis < space.shape.size(); ++axis) {
    const std::uint64_t limit = space.max_shape[axis] == H5S_UNLIMITED ? 0 : space.max_shape[axis];
    const std::uint64_t extent = std::max<std::uint64_t>({space.shape[axis], limit, 1});
    chunks = saturating_multiply(chunks, (extent - 1) / std::max<hsize_t>(chunk[axis], 1) + 1);
  }
  return chunks;
}

bool query_chunks(hid_t dataset, const Space& space) {
  hsize_t chunks = 0;
  if (H5Sselect_all(*space.id) < 0 || H5Dget_num_chunks(dataset, *space.id, &chunks) < 0) {
    return false;
  }
  if (chunks == 0) return true;
  std::array<hsize_t, H5S_MAX_RANK + 1> offset{};
  unsigned skipped_filters = 0;
  haddr_t address = 0;
  hsize_t size = 0;
  const bool ok = H5Dget_chunk_info(dataset, *space.id, chunks - 1, offset.data(), &skipped_filters,
                                    &address, &size) >= 0;
  offset.fill(0);
  // Fails where the first chunk was never written.
  H5Dget_chunk_storage_size(dataset, offset.data(), &size);
  return H5Dget_chunk_info_by_coord(dataset, offset.data(), &skipped_filters, &address, &size) >=
             0 &&
         ok;
}

herr_t query_scale(hid_t /*dataset*/, unsigned /*axis*/, hid_t scale, void* visited) {
  Name name;
  H5DSget_scale_name(scale, name.data(), name.size());
  return ++*static_cast<unsigned*>(visited) < max_entries ? H5_ITER_CONT : H5_ITER_STOP;
}

}  // namespace

bool query_file(hid_t file) {
  H5F_info2_t info;
  hsize_t size = 0;
  std::array<H5F_sect_info_t, 4> sections;
  const Handle properties{H5Fget_create_plist(file)};
  bool ok = properties && H5Pget_userblock(*properties, &size) >= 0;
  ok &= H5Fget_info2(file, &info) >= 0;
  ok &= H5Fget_filesize(file, &size) >= 0;
  ok &= H5Fget_free_sections(file, H5FD_MEM_DEFAULT, sections.size(), sections.data()) >= 0;
  return ok;
}

bool query_object(hid_t object) {
  H5O_info_t info;
  Name comment;
  bool ok = object_info(object, info, H5O_INFO_BASIC | H5O_INFO_TIME | H5O_INFO_NUM_ATTRS) >= 0;
  ok &= query_header(object) >= 0;
  ok &= H5Oget_comment(object, comment.data(), comment.size()) >= 0;
  return ok;
}

bool query_group(hid_t group) {
  H5G_info_t info;
  return H5Gget_info(group, &info) >= 0;
}

bool query_type(hid_t type) {
  // Readers that do not build their own memory types rely on this one. It has no answer for some
  // valid types.
  const Handle native{H5Tget_native_type(type, H5T_DIR_DEFAULT)};
  if (H5Tget_class(type) == H5T_OPAQUE) return LibraryText{H5Tget_tag(type)} != nullptr;
  return H5Tcommitted(type) >= 0;
}

bool query_attribute(hid_t attribute) {
  H5A_info_t info;
  Name name;
  H5Aget_storage_size(attribute);
  return H5Aget_info(attribute, &info) >= 0 &&
         H5Aget_name(attribute, name.size(), name.data()) >= 0;
}

bool query_storage(hid_t dataset, hid_t creation_properties, const Space& space) {
  const H5D_layout_t layout = H5Pget_layout(creation_properties);
  bool ok = query_filters(creation_properties);
  ok &= query_external_files(creation_properties);
  if (layout == H5D_VIRTUAL) ok &= query_mappings(creation_properties);
  if (layout == H5D_CHUNKED) {
    if (possible_chunks(creation_properties, space) > max_indexed_chunks) return ok;
    ok &= query_chunks(dataset, space);
  }
  H5D_space_status_t allocation{};
  H5Dget_offset(dataset);
  H5Dget_storage_size(dataset);
  return H5Dget_space_status(dataset, &allocation) >= 0 && ok;
}

bool query_dimension_scales(hid_t dataset, const Space& space) {
  Name name;
  const htri_t is_scale = H5DSis_scale(dataset);
  bool ok = is_scale == 0 || H5DSget_scale_name(dataset, name.data(), name.size()) >= 0;
  const bool labelled = H5Aexists(dataset, DIMENSION_LABELS) > 0;
  const bool scaled = H5Aexists(dataset, DIMENSION_LIST) > 0;
  for (unsigned axis = 0; axis < space.shape.size(); ++axis) {
    if (labelled) ok &= H5DSget_label(dataset, axis, name.data(), name.size()) >= 0;
    if (!scaled || H5DSget_num_scales(dataset, axis) <= 0) continue;
    unsigned visited = 0;
    ok &= H5DSiterate_scales(dataset, axis, nullptr, query_scale, &visited) >= 0;
  }
  return ok;
}

}  // namespace scifuzz::hdf5
