#include <algorithm>
#include <array>

#include "formats/hdf5/map.h"
#include "formats/netcdf4/conventions.h"
#include "formats/registry.h"

namespace scifuzz {
namespace {

bool is_netcdf4(Bytes file) {
  constexpr std::array marks{"_NCProperties", "_Netcdf4Dimid", "_Netcdf4Coordinates", "_nc3_strict",
                             "This is a netCDF dimension"};
  return hdf5::is_hdf5(file) && std::any_of(marks.begin(), marks.end(), [&](const char* mark) {
           return as_text(file).find(mark) != std::string_view::npos;
         });
}

}  // namespace

// Damage to the HDF5 beneath is mostly left to that format.
extern const Format netcdf4_format{"netcdf4", is_netcdf4, hdf5::map_file, netcdf4::break_convention,
                                   70,        ".nc .nc4"};

}  // namespace scifuzz
