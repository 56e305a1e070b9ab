#include "hdf5/exercise/tight_caches.h"

#include "hdf5/api/file.h"
#include "hdf5/walk/read_everything.h"

namespace scifuzz::hdf5 {

Outcome read_with_tight_caches(Bytes image) {
  const Handle access{H5Pcreate(H5P_FILE_ACCESS)};
  H5AC_cache_config_t cache{};
  cache.version = H5AC__CURR_CACHE_CONFIG_VERSION;
  H5Pget_mdc_config(*access, &cache);
  cache.set_initial_size = true;
  cache.initial_size = cache.min_size = cache.max_size = kibibyte;  // the least allowed
  H5Pset_mdc_config(*access, &cache);
  H5Pset_cache(*access, 0, 1, 1, 1);
  H5Pset_evict_on_close(*access, true);
  const Handle with_pages{H5Pcopy(*access)};
  H5Pset_page_buffer_size(*with_pages, 8 * kibibyte, 0, 0);
  // Older versions refuse a page buffer for a file without pages.
  Handle file = open_image(image, H5F_ACC_RDONLY, with_pages);
  if (!file) file = open_image(image, H5F_ACC_RDONLY, access);
  ReadEverything reader{fuzzing_budget};
  return file ? walk(*file, reader) : Outcome::rejected;
}

}  // namespace scifuzz::hdf5
