#include "formats/netcdf4/conventions.h"

#include <string>

#include "base/little_endian.h"
#include "formats/hdf5/random_bodies.h"
#include "formats/hdf5/remodel.h"
#include "formats/netcdf4/map.h"

namespace scifuzz::netcdf4 {
namespace {

using namespace hdf5::map;

struct Convention {
  std::string_view name;
  std::vector<std::string_view> texts = {};  // none for numbers
};

const Convention& any_convention(Random& random) {
  static const std::vector<Convention> conventions{
      {"_FillValue"},
      {"_FillValue", {"-"}},
      {"_Netcdf4Dimid"},
      {"_Netcdf4Coordinates"},
      {"_nc3_strict"},
      {"_QuantizeBitGroomNumberOfSignificantDigits"},
      {"_QuantizeGranularBitRoundNumberOfSignificantDigits"},
      {"_QuantizeBitRoundNumberOfSignificantBits"},
      {"DIMENSION_LIST"},
      {"REFERENCE_LIST"},
      {"DIMENSION_LABELS", {"x"}},
      {"CLASS", {"DIMENSION_SCALE", "IMAGE"}},
      {"NAME", {"x", "This is a netCDF dimension but not a netCDF variable.         4"}},
      {"_NCProperties",
       {"version=2,netcdf=4.9.3,hdf5=1.14.5",
        "version=1|netcdflibversion=4.4.1|hdf5libversion=", "version=", "version=2,,=\\", ""}},
  };
  return random.pick(conventions);
}

void set_name(Attribute& attribute, std::string_view name) {
  attribute.name.assign(name.begin(), name.end());
  attribute.name.push_back(0);
}

// Ids of dimensions are small, so that some name another dimension and some none.
void set_numbers(Attribute& attribute, Random& random) {
  static const std::vector<std::int32_t> far{-1, -2, 100, 1023, 1024, 65536, INT32_MAX, INT32_MIN};
  attribute.values.clear();
  for (std::uint64_t left = 1 + random.below(4); left > 0; --left) {
    append_value(attribute.values, random.below(8) == 0
                                       ? random.pick(far)
                                       : static_cast<std::int32_t>(random.below(5)));
  }
}

Attribute conventional_attribute(Random& random) {
  const Convention& convention = any_convention(random);
  Attribute attribute{.head = repeated({}, 9),
                      .name = {},
                      .datatype = integer_type(4),
                      .dataspace = space_of({}),
                      .values = {}};
  attribute.head[0] = 3;  // the version
  set_name(attribute, convention.name);
  if (!convention.texts.empty()) {
    append(attribute.values, as_bytes(random.pick(convention.texts)));
    if (random.below(4) != 0 || attribute.values.empty()) attribute.values.push_back(0);
    attribute.datatype = text_type(attribute.values.size());
    return attribute;
  }
  if (random.below(2) == 0) attribute.dataspace = space_of({1 + random.below(4)});
  if (convention.name == "DIMENSION_LIST") {
    attribute.datatype = sequence_type(reference_type());
  } else {
    set_numbers(attribute, random);
  }
  return attribute;
}

std::string other_name(std::string_view name, Random& random) {
  std::string prefix{non_coordinate_prefix};
  if (name.starts_with(prefix) && name != prefix) return std::string(name.substr(prefix.size()));
  switch (random.below(5)) {
    case 0: return prefix;
    case 2: return std::string(asks_for_two_handles);
    case 1: return "phony_dim_" + std::to_string(random.below(3));
    default: return prefix + std::string(name);
  }
}

}  // namespace

bool break_convention(const FormatMap& map, Buffer& file, Random& random) {
  Remodeller edits{map, file, random};
  const std::uint64_t roll = random.below(20);
  if (roll < 6) {
    Attribute attribute = conventional_attribute(random);
    if (roll < 3) edits.retype_or_reshape(attribute);
    return edits.add_attribute(attribute);
  }
  if (roll < 12) {
    return edits.edit_attribute([&](Attribute& attribute) {
      if (roll < 9) return edits.retype_or_reshape(attribute);
      if (roll < 10) return set_name(attribute, any_convention(random).name);
      if (!holds_addresses(attribute.datatype)) set_numbers(attribute, random);
    });
  }
  if (roll < 14) return edits.remove_attribute();
  if (roll < 15)
    return edits.rename_link([&](std::string_view name) { return other_name(name, random); });
  return remodel(map, file, random);
}

}  // namespace scifuzz::netcdf4
