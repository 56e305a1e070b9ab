#include "formats/grb_blob/map.h"
#include "formats/grb_blob/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format grb_blob_format{.name = "grb_blob",
                                    .recognizes = graphblas::is_blob,
                                    .map = graphblas::map_blob,
                                    .rules = graphblas::blob_rules};

}  // namespace scifuzz
