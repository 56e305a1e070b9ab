// HDF5 reads without an error where it has no values to give. These tell when.
#pragma once

#include <hdf5.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/strips.h"

namespace scifuzz::hdf5 {

// Why a read would not give the dataset's true values, if it would not.
std::optional<std::string> obstacle_to_reading(hid_t dataset);

// Whether the library gives a fill value for what was never written.
bool is_always_filled(hid_t dataset);

// Where a dataset sets no fill value, HDF5 gives zeros for what was never written. They are its
// values by the library's rules, but the user may take them for data.
void remark_on_default_zeros(hid_t dataset, const std::string& path);

// For a library on top of HDF5, which refuses the whole file and names no object.
void remark_on_unreadable_objects(const std::string& path);

inline constexpr const char* link_out_of_reach =
    "the link leads to what is missing or outside the file's folder";
inline constexpr const char* never_written = "never written, and without a fill value";

// The elements that have no value at all. A read leaves them as they were.
class Unwritten {
 public:
  // The dataset must outlive it.
  explicit Unwritten(hid_t dataset);

  [[nodiscard]] bool is_all() const { return is_all_; }
  [[nodiscard]] bool may_be_some() const { return is_all_ || !chunk_.empty(); }
  bool has(const Extents& position);

 private:
  hid_t dataset_;
  bool is_all_ = false;
  std::vector<hsize_t> chunk_;  // its shape; empty where no chunk can be missing
  std::map<std::vector<hsize_t>, bool> is_missing_;  // by a chunk's first element
};

}  // namespace scifuzz::hdf5
