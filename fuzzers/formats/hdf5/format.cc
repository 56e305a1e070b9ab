#include "formats/hdf5/map.h"
#include "formats/hdf5/remodel.h"
#include "formats/hdf5/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format hdf5_format{"hdf5", hdf5::is_hdf5,    hdf5::map_file, hdf5::map::remodel,
                                12,     ".h5 .hdf5 .he5", true,           hdf5::map::rules};

}  // namespace scifuzz
