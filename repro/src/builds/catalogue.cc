#include "builds/catalogue.h"

#include <algorithm>
#include <array>

#include "formats/grb/file.h"
#include "formats/grb/map.h"
#include "formats/grb_blob/map.h"
#include "formats/hdf5/map.h"
#include "formats/netcdf3/magic.h"
#include "formats/netcdf3/map.h"
#include "formats/thinc/map.h"
#include "io/text.h"
#include "protocol/witness.h"

namespace scifuzz::repro {
namespace {

bool is_hdf5(Bytes content) {
  return !netcdf::is_classic(content) && hdf5::find_superblock(content);
}

bool is_netcdf4(Bytes content) {
  constexpr std::array marks{"_NCProperties", "_Netcdf4Dimid", "_Netcdf4Coordinates", "_nc3_strict",
                             "This is a netCDF dimension"};
  return is_hdf5(content) && std::any_of(marks.begin(), marks.end(), [&](const char* mark) {
           return contains(as_text(content), mark);
         });
}

constexpr std::array formats{
    Format{"hdf5", is_hdf5, hdf5::map_file, "hdf5", "h5dump"},
    Format{"netcdf3", netcdf::is_classic, netcdf::map_classic, "netcdf", "ncdump"},
    Format{"netcdf4", is_netcdf4, hdf5::map_file, "netcdf", "ncdump"},
    Format{"grb", graphblas::is_grb, graphblas::map_grb, "graphblas"},
    Format{"grb_blob", graphblas::is_blob, graphblas::map_blob, "graphblas"},
    Format{"thinc", nullptr, thinc::map_model},
    Format{.target = "hdf5_roundtrip", .library = "hdf5", .takes_recipes = true},
    Format{.target = "netcdf_roundtrip", .library = "netcdf", .takes_recipes = true},
    Format{.target = "grb_roundtrip", .library = "graphblas", .takes_recipes = true},
};

}  // namespace

const Format& format_of(std::string_view target) {
  static constexpr Format unknown{};
  const auto* found = std::find_if(formats.begin(), formats.end(),
                                   [&](const Format& format) { return format.target == target; });
  return found == formats.end() ? unknown : *found;
}

std::vector<std::string> related_targets(const std::string& target) {
  std::vector<std::string> targets{target};
  for (const Format& format : formats) {
    if (format.target != target && !format.takes_recipes && format.map == format_of(target).map)
      targets.emplace_back(format.target);
  }
  return targets;
}

std::vector<std::string> targets_for(Bytes content) {
  if (is_witness(content)) return {parse_witness(content).text("target")};
  return formats_of(content);
}

std::vector<std::string> formats_of(Bytes content) {
  std::vector<std::string> targets;
  for (const Format& format : formats) {
    if (format.recognizes != nullptr && format.recognizes(content)) {
      targets.emplace_back(format.target);
    }
  }
  return targets;
}

}  // namespace scifuzz::repro
