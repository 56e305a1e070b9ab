#include "hdf5/exercise/other_reads.h"

#include <hdf5_hl.h>

#include <array>

#include "hdf5/api/compat.h"
#include "hdf5/api/space.h"
#include "hdf5/api/values.h"
#include "hdf5/exercise/listed_objects.h"

namespace scifuzz::hdf5 {
namespace {

constexpr std::uint64_t largest_buffer = 64 * kibibyte;

// A dataset is converted many times, and its size adds nothing to that.
constexpr std::uint64_t most_elements_converted = 64;

bool read_type_as_text(hid_t type) {
  std::size_t size = 0;
  if (H5LTdtype_to_text(type, nullptr, H5LT_DDL, &size) < 0 || size > largest_buffer) return false;
  std::vector<char> text(size);
  return H5LTdtype_to_text(type, text.data(), H5LT_DDL, &size) >= 0;
}

bool read_stored_chunk(hid_t dataset) {
  const std::array<hsize_t, H5S_MAX_RANK + 1> origin{};
  hsize_t size = 0;
  if (H5Dget_chunk_storage_size(dataset, origin.data(), &size) < 0) return false;
  if (size == 0 || size > largest_buffer) return false;
  Buffer chunk(size);
  std::uint32_t skipped_filters = 0;
  return read_chunk(dataset, H5P_DEFAULT, origin.data(), &skipped_filters, chunk.data()) >= 0;
}

bool read_as(hid_t dataset, const Space& space, hid_t wanted) {
  const auto type = memory_type_for(wanted);
  Budget budget = fuzzing_budget;
  return type &&
         Values{*type, space.elements, budget}.read_selection(dataset, H5S_ALL) == Visit::read;
}

bool read_first_member(hid_t dataset, const Space& space, hid_t compound) {
  const Handle member{H5Tget_member_type(compound, 0)};
  const LibraryText name{H5Tget_member_name(compound, 0)};
  if (!member || !name) return false;
  const Handle subset{H5Tcreate(H5T_COMPOUND, H5Tget_size(*member))};
  return H5Tinsert(*subset, name.get(), 0, *member) >= 0 && read_as(dataset, space, *subset);
}

std::size_t read_dataset(hid_t dataset) {
  const Handle type{H5Dget_type(dataset)};
  const auto space = Space::describe(H5Dget_space(dataset));
  if (!type || !space) return 0;
  const Handle access{H5Dget_access_plist(dataset)};
  std::size_t reads = 0;
  reads += read_type_as_text(*type);
  reads += read_stored_chunk(dataset);
  if (space->elements > most_elements_converted) return reads;

  const H5T_class_t type_class = H5Tget_class(*type);
  const bool is_number = type_class == H5T_INTEGER || type_class == H5T_FLOAT || is_complex(*type);
  if (is_number || type_class == H5T_ENUM) {
    for (const hid_t native : native_numbers()) reads += read_as(dataset, *space, native);
  }
  if (is_number) {
    for (const hid_t native : native_complex_numbers()) reads += read_as(dataset, *space, native);
  }
  if (type_class == H5T_COMPOUND) reads += read_first_member(dataset, *space, *type);
  hsize_t size = 0;
  if (type_class == H5T_VLEN) reads += H5Dvlen_get_buf_size(dataset, *type, *space->id, &size) >= 0;
  return reads;
}

}  // namespace

std::size_t read_in_other_ways(hid_t file, const std::vector<std::string>& paths) {
  const auto go_on = [](hid_t, const char*, const auto*, void*) -> herr_t { return H5_ITER_CONT; };
  H5Lvisit(file, H5_INDEX_NAME, H5_ITER_DEC, go_on, nullptr);
  visit_objects(file, H5_INDEX_NAME, H5_ITER_NATIVE, go_on, nullptr, H5O_INFO_BASIC);
  std::size_t reads = 0;
  for_each_object(file, paths, [&](hid_t object, std::size_t /*index*/) {
    if (H5Iget_type(object) == H5I_DATASET) reads += read_dataset(object);
  });
  return reads;
}

}  // namespace scifuzz::hdf5
