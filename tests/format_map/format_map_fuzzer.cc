// Property: the format maps are safe on any bytes, and list nothing outside the file.
#include <cstdio>
#include <cstdlib>

#include "format_map/properties.h"
#include "formats/registry.h"
#include "runtime/target.h"
#include "survey/classic.h"
#include "survey/hdf4.h"
#include "survey/hdf5.h"
#include "survey/matrix_market.h"

namespace {

void survey(scifuzz::Bytes input) {
  using namespace scifuzz;
  Buffer copy(input.begin(), input.end());
  const Surveyed file{copy};
  if (format_named("hdf5").recognizes(input) && hdf5::survey(file).start == hdf5::Start::mendable)
    hdf5::mend_superblock(copy);
  if (format_named("netcdf3").recognizes(input)) netcdf::survey_classic(file);
  if (format_named("hdf4").recognizes(input)) hdf4::survey(file);
  if (format_named("matrix_market").recognizes(input)) matrix_market::survey(file);
}

}  // namespace

SCIFUZZ_TARGET(Bytes input) {
  if (hash_of(input) % 4 == 1) survey(input);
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
