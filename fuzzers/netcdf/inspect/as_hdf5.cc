#include "netcdf/inspect/as_hdf5.h"

#include "hdf5/api/file.h"

namespace scifuzz::netcdf {

AsHdf5::AsHdf5(const std::string& path, const File& file)
    : file_(is_hdf5(file) ? hdf5::open_path(path) : hdf5::Handle{}) {}

// A variable that has a dimension's name, and is not its coordinate, is stored under another.
std::string AsHdf5::path_of(const Group& group, const Variable& variable) const {
  const std::string hidden = group.path_of("_nc4_non_coord_" + variable.name);
  return H5Lexists(*file_, hidden.c_str(), H5P_DEFAULT) > 0 ? hidden : group.path_of(variable.name);
}

hdf5::Handle AsHdf5::open(const Group& group, const Variable& variable) const {
  return hdf5::Handle{file_ ? H5Dopen2(*file_, path_of(group, variable).c_str(), H5P_DEFAULT)
                            : H5I_INVALID_HID};
}

bool is_hdf5(const File& file) {
  int format = 0;
  nc_inq_format_extended(file.id(), &format, nullptr);
  return format == NC_FORMATX_NC_HDF5;
}

}  // namespace scifuzz::netcdf
