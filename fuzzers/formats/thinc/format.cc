#include "formats/registry.h"
#include "formats/thinc/map.h"

namespace scifuzz {

extern const Format thinc_format{"thinc", nullptr, thinc::map_model};

}  // namespace scifuzz
