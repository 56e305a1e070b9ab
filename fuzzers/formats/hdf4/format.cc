#include "formats/hdf4/map.h"
#include "formats/hdf4/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format hdf4_format{.name = "hdf4",
                                .recognizes = hdf4::is_hdf4,
                                .map = hdf4::map_file,
                                .extensions = ".hdf .h4 .hdf4 .he2 .he4",
                                .rules = hdf4::rules};

}  // namespace scifuzz
