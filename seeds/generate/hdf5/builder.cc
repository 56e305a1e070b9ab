#include "builder.h"

#include <cstdlib>
#include <numeric>

namespace scifuzz::seeds {

void write_into(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  std::filesystem::current_path(folder);
  const H5E_auto2_t stop = [](hid_t stack, void* /*state*/) -> herr_t {
    H5Eprint2(stack, stderr);
    std::_Exit(1);
  };
  H5Eset_auto2(H5E_DEFAULT, stop, nullptr);
}

void seed(const std::string& name, const FileOptions& options, const Step& fill) {
  const Handle creation = properties(H5P_FILE_CREATE);
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  // Space that is reserved and unused only dilutes mutations.
  H5Pset_meta_block_size(*access, 0);
  H5Pset_small_data_block_size(*access, 0);
  if (options.format == Format::earliest) {
    H5Pset_sym_k(*creation, 2, 2);
  } else {
    const H5F_libver_t low = options.format == Format::v18 ? H5F_LIBVER_V18 : H5F_LIBVER_LATEST;
    H5Pset_libver_bounds(*access, low, H5F_LIBVER_LATEST);
  }
  options.creation(*creation);
  options.access(*access);
  fill(*Handle{H5Fcreate((name + ".h5").c_str(), H5F_ACC_TRUNC, *creation, *access)});
}

void seed_in_both_formats(const std::string& name, const Step& fill) {
  seed(name + "_old", {Format::earliest}, fill);
  seed(name + "_new", {Format::latest}, fill);
}

Handle properties(hid_t property_class) {
  Handle list{H5Pcreate(property_class)};
  H5Pset_obj_track_times(*list, false);
  return list;
}

Handle space(const Shape& shape, const Shape& max_shape) {
  return Handle{H5Screate_simple(static_cast<int>(shape.size()), shape.data(),
                                 max_shape.empty() ? nullptr : max_shape.data())};
}

Handle chunked(const Shape& chunk) {
  Handle creation = properties(H5P_DATASET_CREATE);
  H5Pset_chunk(*creation, static_cast<int>(chunk.size()), chunk.data());
  return creation;
}

Handle group(hid_t parent, const std::string& name, const Handle& creation) {
  const Handle plain = properties(H5P_GROUP_CREATE);
  return Handle{
      H5Gcreate2(parent, name.c_str(), H5P_DEFAULT, creation ? *creation : *plain, H5P_DEFAULT)};
}

Handle empty_dataset(hid_t parent, const std::string& name, hid_t type, const Handle& extent,
                     const Handle& creation) {
  const Handle plain = properties(H5P_DATASET_CREATE);
  return Handle{H5Dcreate2(parent, name.c_str(), type, *extent, H5P_DEFAULT,
                           creation ? *creation : *plain, H5P_DEFAULT)};
}

Handle counting_dataset(hid_t parent, const std::string& name, hid_t type, const Handle& extent,
                        const Handle& creation) {
  Handle dataset = empty_dataset(parent, name, type, extent, creation);
  std::vector<int> values(static_cast<std::size_t>(H5Sget_simple_extent_npoints(*extent)));
  std::iota(values.begin(), values.end(), 0);
  H5Dwrite(*dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
  return dataset;
}

void attribute(hid_t owner, const std::string& name, hid_t type, const Handle& extent,
               const void* values) {
  const Handle created{H5Acreate2(owner, name.c_str(), type, *extent, H5P_DEFAULT, H5P_DEFAULT)};
  if (values != nullptr) H5Awrite(*created, type, values);
}

void dataset_and_attribute(hid_t parent, const std::string& name, hid_t type, hsize_t length,
                           const void* values) {
  const Handle dataset = empty_dataset(parent, name, type, space({length}));
  H5Dwrite(*dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
  attribute(*dataset, "a", type, space({length}), values);
}

void write_unfiltered_chunk(hid_t dataset, const std::vector<unsigned char>& values) {
  const hsize_t start = 0;
  H5Dwrite_chunk(dataset, H5P_DEFAULT, ~0U, &start, values.size(), values.data());
}

void number_attributes(hid_t owner, int count) {
  for (int number = count; number > 0; --number) {
    attribute(owner, "a" + std::to_string(number), H5T_NATIVE_INT, space({}), &number);
  }
}

void select_block(const Handle& extent, const Shape& start, const Shape& count) {
  H5Sselect_hyperslab(*extent, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
}

}  // namespace scifuzz::seeds
