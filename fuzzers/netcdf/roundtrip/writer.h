#pragma once

#include "netcdf/roundtrip/model.h"
#include "oracle/choices.h"

namespace scifuzz::netcdf::roundtrip {

// Writes the valid file that the choices describe, and fills the model. Throws values::WriteFault.
void write_file(values::Choices& choices, const std::string& path, Model& model);

}  // namespace scifuzz::netcdf::roundtrip
