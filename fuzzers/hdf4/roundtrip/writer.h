#pragma once

#include "hdf4/roundtrip/model.h"
#include "oracle/choices.h"

namespace scifuzz::hdf4::roundtrip {

// Writes the valid file that the choices describe. Throws values::WriteFault.
Model write_file(values::Choices& choices, const std::string& path);

// A part of an array of this shape that its kind's calls can take.
values::Request choose_part(values::Choices& choices, Kind kind, const Extents& shape);

}  // namespace scifuzz::hdf4::roundtrip
