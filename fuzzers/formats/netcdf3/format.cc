#include "formats/netcdf3/magic.h"
#include "formats/netcdf3/map.h"
#include "formats/netcdf3/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format netcdf3_format{.name = "netcdf3",
                                   .recognizes = netcdf::is_classic,
                                   .map = netcdf::map_classic,
                                   .extensions = ".nc .nc3",
                                   .rules = netcdf::classic_rules};

}  // namespace scifuzz
