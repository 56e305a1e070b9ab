// Property: the format maps are safe on any bytes, and list nothing outside the file.
#include <cstdio>
#include <cstdlib>

#include "format_map/properties.h"
#include "formats/grb/map.h"
#include "formats/grb_blob/map.h"
#include "formats/hdf5/map.h"
#include "formats/netcdf3/map.h"
#include "formats/thinc/map.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  for (const Mapper mapper : {hdf5::map_file, netcdf::map_classic, graphblas::map_grb,
                              graphblas::map_blob, thinc::map_model}) {
    const std::string broken = test::broken_property(mapper, input);
    if (broken.empty()) continue;
    std::fprintf(stderr, "%s\n", broken.c_str());
    std::abort();
  }
  return {};
}
