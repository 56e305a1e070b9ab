// The rules by which xarray writes netCDF-3, and what netCDF-C promises in return.
#pragma once

#include "netcdf/roundtrip/model.h"
#include "oracle/choices.h"

namespace scifuzz::netcdf::roundtrip {

// What stands in for a type that the kind of file lacks.
Element stored_type(const Model& model, Element wanted);

// NCZarr has had unlimited dimensions only since 4.9.3.
bool has_unlimited_dimensions(const Model& model);

Expected default_fill(Element type);

// As values::converted(), but for the documented exception: in the classic data model an unsigned
// byte goes into a signed one, and back, without a range error.
Expected converted(const Model& model, const Expected& value, Element from, Element to);

// Such as "a conversion from float to integer reports no range error for a value outside the
// range".
std::string silent_narrowing(Element from, values::Value value, Element to);

// The smallest int64 means "no time". It becomes the variable's fill value, or NaN without one.
// Returns values of the variable's source type.
std::vector<values::Value> encode_times(const Variable& variable,
                                        const std::vector<std::int64_t>& times);

struct NewName {
  std::string given;
  std::string normalized;

  // Whether the library must take it. It may take others, and must then give them back normalized.
  [[nodiscard]] bool is_valid() const;
};

// Mostly a plain one. No two are alike for different values of `serial`.
NewName choose_name(values::Choices& choices, char stem, unsigned serial);

}  // namespace scifuzz::netcdf::roundtrip
