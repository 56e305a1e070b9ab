#include "hdf5/api/values.h"

#include <algorithm>

#include "hdf5/api/compat.h"

namespace scifuzz::hdf5 {

Values::~Values() {
  // After a failure the buffer can hold anything, so it must not be followed.
  if (filled_ && type_.owns_memory()) {
    reclaim(*type_.id, *memory_space_, transfer_ ? *transfer_ : H5P_DEFAULT, buffer_.data());
  }
}

template <typename Read>
Visit Values::fill(Read read) {
  const std::uint64_t size = saturating_multiply(count_, type_.size);
  if (!budget_.take_read(size)) return too_many_values();
  if (size == 0) return Visit::read;
  buffer_.resize(size);
  const hsize_t extent = count_;
  memory_space_ = Handle{H5Screate_simple(1, &extent, nullptr)};
  filled_ = read() >= 0;
  return filled_ ? Visit::read : over_budget_ ? too_many_values() : Visit::failed;
}

Visit Values::read_selection(hid_t dataset, hid_t file_space, const Extents& shape) {
  return fill([&] {
    if (const std::vector<hsize_t> sizes(shape.begin(), shape.end()); !sizes.empty()) {
      H5Sset_extent_simple(*memory_space_, static_cast<int>(sizes.size()), sizes.data(), nullptr);
    }
    transfer_ = Handle{H5Pcreate(H5P_DATASET_XFER)};
    // Many elements can share one heap object, so a small file can expand without bound.
    H5Pset_vlen_mem_manager(*transfer_, allocate_variable_length, this, free_variable_length, this);
    note_call("H5Dread");
    return H5Dread(dataset, *type_.id, *memory_space_, file_space, *transfer_, buffer_.data());
  });
}

Visit Values::read_attribute(hid_t attribute) {
  note_call("H5Aread");
  return fill([&] { return H5Aread(attribute, *type_.id, buffer_.data()); });
}

Visit Values::read_fill_value(hid_t creation_properties) {
  // The library has no file at hand here, which it would need to convert such a value.
  if (type_.owns_memory()) return Visit::skipped;
  note_call("H5Pget_fill_value");
  return fill([&] { return H5Pget_fill_value(creation_properties, *type_.id, buffer_.data()); });
}

bool Values::write_all(hid_t dataset) const {
  return filled_ &&
         H5Dwrite(dataset, *type_.id, *memory_space_, H5S_ALL, H5P_DEFAULT, buffer_.data()) >= 0;
}

void* Values::allocate_variable_length(std::size_t size, void* values) {
  auto& self = *static_cast<Values*>(values);
  if (size > self.budget_.bytes) {
    self.over_budget_ = true;
    return nullptr;
  }
  self.budget_.bytes -= size;
  Buffer block(std::max<std::size_t>(size, 1));
  void* memory = block.data();
  self.variable_length_.emplace(memory, std::move(block));
  return memory;
}

void Values::free_variable_length(void* memory, void* values) {
  static_cast<Values*>(values)->variable_length_.erase(memory);
}

}  // namespace scifuzz::hdf5
