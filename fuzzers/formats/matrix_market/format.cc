#include "formats/matrix_market/map.h"
#include "formats/matrix_market/remodel.h"
#include "formats/matrix_market/rules.h"
#include "formats/registry.h"

namespace scifuzz {

// Changing single bytes of a text seldom gives another number or keyword.
extern const Format matrix_market_format{.name = "matrix_market",
                                         .recognizes = matrix_market::has_banner,
                                         .map = matrix_market::map_file,
                                         .remodel = matrix_market::remodel,
                                         .remodelled_percent = 70,
                                         .extensions = ".mtx",
                                         .rules = matrix_market::rules,
                                         .rules_cover_values = true};

}  // namespace scifuzz
