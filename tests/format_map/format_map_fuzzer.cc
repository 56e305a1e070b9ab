// Property: the format maps are safe on any bytes, and list nothing outside the file.
#include <cstdio>
#include <cstdlib>

#include "format_map/properties.h"
#include "formats/registry.h"
#include "runtime/target.h"

SCIFUZZ_TARGET(Bytes input) {
  for (const Format* format : all_formats()) {
    std::string broken = test::broken_by_remodelling(*format, input);
    // The map of a format that builds on another covers that one's.
    const auto builds_on_it = [&](const Format* other) { return other->builds_on == format->name; };
    if (broken.empty() && std::none_of(all_formats().begin(), all_formats().end(), builds_on_it))
      broken = test::broken_property(format->map, input);
    if (broken.empty()) continue;
    std::fprintf(stderr, "%s\n", broken.c_str());
    std::abort();
  }
  return {};
}
