// Property: the format maps are safe on any bytes, and list nothing outside the file.
#include <cstdio>
#include <cstdlib>
#include <set>

#include "format_map/properties.h"
#include "formats/registry.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  std::set<Mapper> checked;  // Formats may share a map.
  for (const Format* format : all_formats()) {
    std::string broken = test::broken_by_remodelling(*format, input);
    if (broken.empty() && checked.insert(format->map).second)
      broken = test::broken_property(format->map, input);
    if (broken.empty()) continue;
    std::fprintf(stderr, "%s\n", broken.c_str());
    std::abort();
  }
  return {};
}
