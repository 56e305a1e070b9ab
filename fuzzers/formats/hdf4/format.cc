#include "formats/hdf4/map.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format hdf4_format{"hdf4", hdf4::is_hdf4, hdf4::map_file};

}  // namespace scifuzz
