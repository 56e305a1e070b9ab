#include "formats/grb/file.h"
#include "formats/grb/map.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format grb_format{"grb", graphblas::is_grb, graphblas::map_grb};

}  // namespace scifuzz
