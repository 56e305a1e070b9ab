#include "formats/lagraph_set/map.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format lagraph_set_format{"lagraph_set", lagraph::is_set, lagraph::map_set,
                                       lagraph::change_header, 35};

}  // namespace scifuzz
