#include "netcdf/roundtrip/quantization.h"

#include <cmath>

#include "netcdf/roundtrip/causes.h"
#include "oracle/numbers.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

int most_digits(int mode, Element type) {
  if (mode == NC_QUANTIZE_BITROUND)
    return type == Element::float32 ? NC_QUANTIZE_MAX_FLOAT_NSB : NC_QUANTIZE_MAX_DOUBLE_NSB;
  return type == Element::float32 ? NC_QUANTIZE_MAX_FLOAT_NSD : NC_QUANTIZE_MAX_DOUBLE_NSD;
}

std::string attribute_of(int mode) {
  return mode == NC_QUANTIZE_BITGROOM     ? NC_QUANTIZE_BITGROOM_ATT_NAME
         : mode == NC_QUANTIZE_GRANULARBR ? NC_QUANTIZE_GRANULARBR_ATT_NAME
                                          : NC_QUANTIZE_BITROUND_ATT_NAME;
}

template <typename Float>
bool has_all_its_digits(long double number) {
  // Rounding up may overflow, and the smallest numbers have fewer digits to begin with.
  return std::abs(number) >= std::numeric_limits<Float>::min() &&
         std::abs(number) <= std::numeric_limits<Float>::max() / 2;
}

}  // namespace

void choose_quantization(values::Choices& choices, OpenFile& file, Variable& variable) {
  if (values::class_of(variable.type) != "float" || variable.holds_times || choices.one_in(4))
    return;
  const Id mode = choices.one_of(
      {NAMED(NC_QUANTIZE_BITGROOM), NAMED(NC_QUANTIZE_GRANULARBR), NAMED(NC_QUANTIZE_BITROUND)});
  const std::uint64_t digits =
      choices.between(1, static_cast<std::uint64_t>(most_digits(mode.value, variable.type)));
  const Quantization chosen{mode.value, static_cast<int>(digits)};
  if (avoids(cause_in_quantizing(variable, chosen))) return;
  variable.quantization = chosen;
  MUST(file, nc_def_var_quantize, variable.group->id, variable.id, mode, digits);
  variable.attributes.push_back(
      {attribute_of(mode.value), Element::int32, {Expected::exactly(digits)}});
}

// A whole unit of the last digit that is kept, which is twice what rounding needs.
Expected quantized(const Variable& variable, const Expected& given) {
  const auto [mode, digits] = variable.quantization;
  if (mode == NC_NOQUANTIZE || given.kind != Expected::Kind::value ||
      given.value == variable.fill.value_or(default_fill(variable.type).value))
    return given;
  const long double number = values::number_of(variable.type, given.value);
  if (given.value != 0 && !(variable.type == Element::float32 ? has_all_its_digits<float>(number)
                                                              : has_all_its_digits<double>(number)))
    return {};
  const long double share =
      mode == NC_QUANTIZE_BITROUND ? std::pow(2.0L, 1 - digits) : std::pow(10.0L, 1 - digits);
  return {Expected::Kind::near, given.value, static_cast<double>(std::abs(number) * share)};
}

std::string name_of(const Quantization& quantization) {
  return quantization.mode == NC_QUANTIZE_BITGROOM     ? "BitGroom"
         : quantization.mode == NC_QUANTIZE_GRANULARBR ? "Granular BitRound"
                                                       : "BitRound";
}

}  // namespace scifuzz::netcdf::roundtrip
