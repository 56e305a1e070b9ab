#include "formats/matrix_market/map.h"
#include "formats/matrix_market/remodel.h"
#include "formats/registry.h"

namespace scifuzz {

// Changing single bytes of a text seldom gives another number or keyword.
extern const Format matrix_market_format{"matrix_market", matrix_market::has_banner,
                                         matrix_market::map_file, matrix_market::remodel, 70};

}  // namespace scifuzz
