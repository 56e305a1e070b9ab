#include "formats/netcdf3/magic.h"
#include "formats/netcdf3/map.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format netcdf3_format{"netcdf3", netcdf::is_classic, netcdf::map_classic};

}  // namespace scifuzz
