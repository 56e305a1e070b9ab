#pragma once

#include "hdf5/api/handle.h"
#include "netcdf/walk/walk.h"

namespace scifuzz::netcdf {

// A netCDF-4 file, opened a second time through HDF5. It is false for a file of another kind.
class AsHdf5 {
 public:
  AsHdf5(const std::string& path, const File& file);

  explicit operator bool() const { return static_cast<bool>(file_); }
  [[nodiscard]] hid_t id() const { return *file_; }
  [[nodiscard]] std::string path_of(const Group& group, const Variable& variable) const;
  [[nodiscard]] hdf5::Handle open(const Group& group, const Variable& variable) const;

 private:
  hdf5::Handle file_;
};

bool is_hdf5(const File& file);

}  // namespace scifuzz::netcdf
