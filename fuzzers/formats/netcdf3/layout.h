// Where the values of a classic file belong.
#pragma once

#include "formats/map_draft.h"
#include "formats/netcdf3/map.h"

namespace scifuzz::netcdf {

void check_places(MapDraft& draft, ClassicHeader header);

// Gives each variable the size and the place that its header calls for, and cuts or repeats its
// values to that. Values beyond 16 KiB are left out, as in a file that is cut short. `before` is
// the file in which the variables' stated places still hold.
void lay_out_values(Buffer& file, Bytes before);

}  // namespace scifuzz::netcdf
