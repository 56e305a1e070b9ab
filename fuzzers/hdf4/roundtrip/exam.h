#pragma once

#include "hdf4/roundtrip/model.h"

namespace scifuzz::hdf4::roundtrip {

// Reopens the file and compares its attributes, and reads of all kinds, with the model. Reports the
// first wrong value that is wanted, and otherwise returns how many reads agreed.
std::uint64_t examine(const Model& model, const ScratchFile& file, Bytes recipe,
                      std::uint64_t seed);

values::Answer repeat_read(const Witness& witness);

}  // namespace scifuzz::hdf4::roundtrip
