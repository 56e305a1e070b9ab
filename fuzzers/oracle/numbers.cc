#include "oracle/numbers.h"

#include <cmath>
#include <limits>

namespace scifuzz::values {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

using Fit = Conversion::Fit;

// Calls `use` with a zero of the C type.
template <typename Use>
auto with_type(Element type, Use use) {
  switch (type) {
    case Element::int8: return use(std::int8_t{});
    case Element::uint8: return use(std::uint8_t{});
    case Element::int16: return use(std::int16_t{});
    case Element::uint16: return use(std::uint16_t{});
    case Element::int32: return use(std::int32_t{});
    case Element::uint32: return use(std::uint32_t{});
    case Element::int64: return use(std::int64_t{});
    case Element::uint64: return use(std::uint64_t{});
    case Element::float32: return use(float{});
    default: return use(double{});
  }
}

template <typename Number>
Conversion exactly(Number number) {
  Conversion conversion{Fit::exact};
  std::memcpy(&conversion.value, &number, sizeof number);
  return conversion;
}

template <typename Number>
Conversion convert_to(long double number) {
  const long double lowest = std::numeric_limits<Number>::lowest();
  const long double highest = std::numeric_limits<Number>::max();
  const bool within = number >= lowest && number <= highest;
  if constexpr (std::is_integral_v<Number>) {
    if (within) return exactly(static_cast<Number>(number));
    return {number > lowest - 1 && number < highest + 1 ? Fit::rounded : Fit::outside};
  } else {
    if (!within && std::isfinite(number)) return {Fit::outside};
    const auto narrowed = static_cast<Number>(number);
    return narrowed == number || std::isnan(number) ? exactly(narrowed) : Conversion{Fit::rounded};
  }
}

}  // namespace

long double number_at(Element type, const std::uint8_t* memory) {
  return with_type(type, [&](auto zero) -> long double { return load<decltype(zero)>(memory); });
}

long double number_of(Element type, Value value) {
  return number_at(type, reinterpret_cast<const std::uint8_t*>(&value));
}

Conversion convert(long double number, Element to) {
  return with_type(to, [&](auto zero) { return convert_to<decltype(zero)>(number); });
}

Value edge_value(Element type, std::uint64_t choice) {
  constexpr std::array exponents{0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64, 128};
  constexpr long double infinity = std::numeric_limits<long double>::infinity();
  constexpr std::array specials{
      std::numeric_limits<long double>::quiet_NaN(), infinity, -infinity, -0.0L, 0.5L, 0x1p-140L};
  const std::size_t row = choice / 6 % (exponents.size() + 1);
  long double number = specials[choice % 6];
  if (row < exponents.size()) {
    number = std::ldexp(choice % 2 == 0 ? 1.0L : -1.0L, exponents[row]) +
             static_cast<long double>(choice / 2 % 3) - 1;
  }
  const Conversion conversion = convert(number, type);
  if (conversion.fit == Fit::exact) return conversion.value;
  return with_type(type, [&](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    return exactly(number < 0 ? Limits::lowest() : Limits::max()).value;
  });
}

}  // namespace scifuzz::values
