#pragma once

#include "netcdf/roundtrip/model.h"
#include "oracle/choices.h"

namespace scifuzz::netcdf::roundtrip {

// Writes the valid file that the choices describe, and fills the model. Throws values::WriteFault.
// With `flushed` it flushes the file before the last close, and then calls that.
void write_file(values::Choices& choices, const std::string& path, Model& model,
                const std::function<void()>& flushed = {});

}  // namespace scifuzz::netcdf::roundtrip
