#include <algorithm>

#include "formats/hdf5/map.h"
#include "formats/netcdf4/conventions.h"
#include "formats/netcdf4/map.h"
#include "formats/netcdf4/rules.h"
#include "formats/registry.h"

namespace scifuzz {
namespace {

bool is_netcdf4(Bytes file) {
  return hdf5::is_hdf5(file) &&
         std::any_of(netcdf4::marks.begin(), netcdf4::marks.end(), [&](std::string_view mark) {
           return as_text(file).find(mark) != std::string_view::npos;
         });
}

}  // namespace

// Damage to the HDF5 beneath is mostly left to that format.
extern const Format netcdf4_format{.name = "netcdf4",
                                   .recognizes = is_netcdf4,
                                   .map = netcdf4::map_file,
                                   .remodel = netcdf4::break_convention,
                                   .remodelled_percent = 70,
                                   .extensions = ".nc .nc4",
                                   .rules = netcdf4::rules,
                                   .builds_on = "hdf5"};

}  // namespace scifuzz
