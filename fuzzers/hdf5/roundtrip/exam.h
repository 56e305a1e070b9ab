#pragma once

#include "hdf5/roundtrip/writer.h"

namespace scifuzz::hdf5::roundtrip {

// Reopens the file and compares reads through all kinds of selection with the model. Reports the
// first wrong value that is wanted, and otherwise returns how many reads agreed.
std::uint64_t examine(const Model& model, const ScratchFile& file, Bytes recipe,
                      std::uint64_t seed);

values::Answer repeat_read(const Witness& witness);

}  // namespace scifuzz::hdf5::roundtrip
