#pragma once

#include "formats/format_map.h"

namespace scifuzz::thinc {

FormatMap map_model(Bytes file, Purpose purpose = Purpose::editing);

}  // namespace scifuzz::thinc
