#include "formats/nczarr/map.h"
#include "formats/nczarr/remodel.h"
#include "formats/registry.h"

namespace scifuzz {

// Changing single bytes of a text seldom gives other JSON.
extern const Format nczarr_format{.name = "nczarr",
                                  .recognizes = nczarr::is_a_store,
                                  .map = nczarr::map_file,
                                  .remodel = nczarr::remodel,
                                  .remodelled_percent = 75};

}  // namespace scifuzz
