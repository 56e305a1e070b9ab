#pragma once

#include "netcdf/roundtrip/model.h"
#include "runtime/scratch_file.h"

namespace scifuzz::netcdf::roundtrip {

// Reopens the file and compares every kind of read with the model. Reports the first wrong value
// that is wanted, and otherwise returns how many reads agreed.
std::uint64_t examine(const Model& model, const ScratchFile& file, Bytes recipe, bool from_memory);

}  // namespace scifuzz::netcdf::roundtrip
