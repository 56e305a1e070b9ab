#include "formats/fits/map.h"
#include "formats/fits/rules.h"
#include "formats/registry.h"

namespace scifuzz {

extern const Format fits_format{.name = "fits",
                                .recognizes = fits::is_fits,
                                .map = fits::map_file,
                                .remodel = fits::remodel,
                                .remodelled_percent = 55,
                                .extensions = ".fits .fts .fz",
                                .rules = fits::rules};

}  // namespace scifuzz
