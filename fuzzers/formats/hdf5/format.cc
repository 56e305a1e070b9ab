#include "formats/hdf5/map.h"
#include "formats/hdf5/remodel.h"
#include "formats/hdf5/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format hdf5_format{.name = "hdf5",
                                .recognizes = hdf5::is_hdf5,
                                .map = hdf5::map_file,
                                .remodel = hdf5::map::remodel,
                                .remodelled_percent = 12,
                                .extensions = ".h5 .hdf5 .he5 .nxs .h5ad .nwb .fast5",
                                .follows_user_block = true,
                                .rules = hdf5::map::rules};

}  // namespace scifuzz
