#include "formats/grb_blob/map.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format grb_blob_format{"grb_blob", graphblas::is_blob, graphblas::map_blob};

}  // namespace scifuzz
