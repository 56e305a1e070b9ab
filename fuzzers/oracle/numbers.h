// What a conversion between numeric types must give. A long double holds every value exactly.
#pragma once

#include "oracle/element.h"

namespace scifuzz::values {

long double number_at(Element type, const std::uint8_t* memory);
long double number_of(Element type, Value value);

struct Conversion {
  enum class Fit {
    exact,    // or truncated towards zero, for an integer
    rounded,  // or at the edge of the range, where the libraries are free
    outside,
  };
  Fit fit = Fit::outside;
  Value value = 0;  // if it is exact
};
Conversion convert(long double number, Element to);

// Values at the edges of `type` and of the narrower types.
Value edge_value(Element type, std::uint64_t choice);

}  // namespace scifuzz::values
