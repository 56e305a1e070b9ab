#include "formats/hdf5/map.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format hdf5_format{"hdf5", hdf5::is_hdf5, hdf5::map_file};

}  // namespace scifuzz
