#include "formats/grb/file.h"
#include "formats/grb/map.h"
#include "formats/grb/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format grb_format{.name = "grb",
                               .recognizes = graphblas::is_grb,
                               .map = graphblas::map_grb,
                               .extensions = ".grb",
                               .rules = graphblas::grb_rules};

}  // namespace scifuzz
