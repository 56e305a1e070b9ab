// Lossy storage of floats, which promises a number of digits.
#pragma once

#include "netcdf/roundtrip/open_file.h"
#include "oracle/choices.h"

namespace scifuzz::netcdf::roundtrip {

// Only some variables of floats get it.
void choose_quantization(values::Choices& choices, OpenFile& file, Variable& variable);

// What the variable holds after this value was written to it.
Expected quantized(const Variable& variable, const Expected& given);

// Such as "BitGroom".
std::string name_of(const Quantization& quantization);

}  // namespace scifuzz::netcdf::roundtrip
